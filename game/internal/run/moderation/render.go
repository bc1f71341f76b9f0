package moderation

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"hypersomnia/game/internal/record/casebook"
	"hypersomnia/game/internal/record/casefile/casepage"
	"hypersomnia/game/internal/sim/rules"
)

//go:embed pages
var pageFiles embed.FS

func parsePages() *template.Template {
	return template.Must(casepage.Parts().Funcs(template.FuncMap{
		"date":  func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04") },
		"count": count,
		"mode":  rules.ModeTitle,
	}).ParseFS(pageFiles, "pages/*"))
}

// count returns a phrase such as "1 report" or "2 matches".
func count(n int, thing string) string {
	if n != 1 && strings.HasSuffix(thing, "ch") {
		thing += "es"
	} else if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}

// frame is what every page has around its own matter.
type frame struct {
	Title string
	// Tab is the entry of the menu that the page belongs to, and Here its own relative address.
	Tab, Here string
	Me        casebook.Reviewer
	Token     string
	// Refusal says why the form that was sent has changed nothing.
	Refusal casebook.Refusal
}

func (v *visit) frame(tab, title string) frame {
	return frame{Title: title, Tab: tab, Here: strings.TrimPrefix(v.r.URL.RequestURI(), "/"), Me: v.me, Token: v.token()}
}

// Owns reports whether the reviewer manages the team.
func (f frame) Owns() bool { return f.Me.ID == casebook.Owner }

// Who returns what to call a player.
func (f frame) Who(name, fingerprint string) string {
	if f.Me.HideNames || name == "" {
		return strings.TrimSpace(fmt.Sprintf("Player %.6s", fingerprint))
	}
	return name
}

// Quote returns what a player wrote about somebody, without that name if names are hidden.
func (f frame) Quote(text, name string) string {
	const shortest = 3 // a shorter one is part of too many words
	if f.Me.HideNames && len(name) >= shortest {
		return strings.ReplaceAll(text, name, "[the accused]")
	}
	return text
}

func (f frame) status() int {
	if f.Refusal != "" {
		return http.StatusUnprocessableEntity
	}
	return http.StatusOK
}

// page is the data of a template.
type page interface{ status() int }

// show sends a whole page, or nothing.
func (s *Server) show(v *visit, name string, p page) error {
	var text bytes.Buffer
	if err := s.pages.ExecuteTemplate(&text, name+".html", p); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(p.status())
	_, _ = text.WriteTo(v.w) // only the connection can fail
	return nil
}

// failure is an error that is shown as a page of its own.
type failure struct {
	code         int
	title, cause string
}

func (f failure) Error() string { return f.title + ": " + f.cause }

type failurePage struct {
	frame
	Cause string
	code  int
}

func (p failurePage) status() int { return p.code }

func (s *Server) fail(v *visit, err error) {
	f, known := errors.AsType[failure](err)
	switch {
	case known:
	case errors.Is(err, casebook.ErrNotFound):
		f = failure{http.StatusNotFound, "Not found", "The casebook has no such case, key or recording."}
	default:
		s.log.Error("a request failed", "path", v.r.URL.Path, "cause", err)
		if f = (failure{http.StatusInternalServerError, "Something went wrong", "The log has the cause."}); v.me.ID != 0 {
			f.cause = "Nothing was changed: " + err.Error()
		}
	}
	if s.show(v, "failure", failurePage{v.frame("", f.title), f.cause, f.code}) != nil {
		http.Error(v.w, f.Error(), f.code)
	}
}

const pageRows = 50

// pager has the links to the pages before and after, where there are any.
type pager struct{ Before, After string }

// paged fetches the rows of the page that was asked for.
func paged[T any](v *visit, fetch func(skip, most int) ([]T, error)) ([]T, pager, error) {
	number := v.number("page")
	rows, err := fetch(number*pageRows, pageRows+1)
	link := func(page int) string {
		query := v.r.URL.Query()
		query.Set("page", strconv.Itoa(page))
		return (&url.URL{RawQuery: query.Encode()}).String()
	}
	var p pager
	if number > 0 {
		p.Before = link(number - 1)
	}
	if len(rows) > pageRows {
		rows, p.After = rows[:pageRows], link(number+1)
	}
	return rows, p, err
}
