package game

import (
	"encoding/json"
	"fmt"
)

// Report is the outcome of a job that ran: text for people, JSON for programs, and whether its checks held.
// The JSON is what the job's command prints under --json. Keys are added, and never renamed.
type Report struct {
	body    fmt.Stringer
	failure error
}

// String returns the report for people to read.
func (r *Report) String() string { return r.body.String() }

// MarshalJSON implements json.Marshaler. The report is always an object.
func (r *Report) MarshalJSON() ([]byte, error) { return json.Marshal(r.body) }

// Err returns nil if every check held, and otherwise says which failed.
func (r *Report) Err() error { return r.failure }

// checked is the body of a report whose job has checks.
type checked interface {
	fmt.Stringer
	Err() error
}

func judged(body checked) *Report { return &Report{body, body.Err()} }
