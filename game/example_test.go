package game_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"hypersomnia/game"
)

// A lab on the virtual transport plays as fast as it can. Its recording then reproduces the same final state.
func ExampleLab() {
	folder, err := os.MkdirTemp("", "lab")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	ctx, file := context.Background(), filepath.Join(folder, "lab.hsrec")

	played, err := game.Lab(ctx, game.LabOptions{
		Clients: 2, Bots: 4, Transport: "virtual", Duration: 5 * time.Second,
		Link:   game.LabLink{RoundTrip: 150 * time.Millisecond, Loss: 0.05},
		Record: game.Record{File: file},
	})
	if err != nil {
		panic(err)
	}
	replayed, err := game.VerifyReplay(ctx, game.Recording{File: file})
	if err != nil {
		panic(err)
	}
	fmt.Println("failed checks:", played.Err(), replayed.Err())
	fmt.Println("same final hash:", finalHash(played) == finalHash(replayed))
	// Output:
	// failed checks: <nil> <nil>
	// same final hash: true
}

// finalHash reads one key of a report's JSON.
func finalHash(report *game.Report) string {
	var keys struct {
		FinalHash string `json:"final_hash"`
	}
	data, err := json.Marshal(report)
	if err == nil {
		err = json.Unmarshal(data, &keys)
	}
	if err != nil || keys.FinalHash == "" {
		panic(fmt.Sprint("no final hash: ", err))
	}
	return keys.FinalHash
}

// A check that fails is the report's error, not the job's.
func ExampleDeterminism() {
	report, err := game.Determinism(context.Background(), game.DeterminismOptions{
		Headless: true, Cosmoi: 3, Bots: 4, Duration: 2 * time.Second,
	})
	if err != nil {
		panic(err)
	}
	fmt.Println("the cosmoi agree:", report.Err() == nil)
	// Output: the cosmoi agree: true
}

func ExampleCheckMap() {
	report, err := game.CheckMap("arena")
	if err != nil {
		panic(err)
	}
	fmt.Println(report)
	// Output: playable
}
