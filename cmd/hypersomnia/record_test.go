//go:build unix

package main

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// unpacked returns a recording's bytes, and those of everything in it that is compressed.
func unpacked(data []byte) []byte {
	decoder := must(zstd.NewReader(nil))
	defer decoder.Close()
	all := bytes.Clone(data)
	for at := 14; at+22 <= len(data); {
		end := min(at+22+int(binary.LittleEndian.Uint32(data[at+10:])), len(data))
		plain, _ := decoder.DecodeAll(data[at+22:end], nil) // most chunks aren't compressed
		all, at = append(all, plain...), end
	}
	return all
}

// holds looks for a secret at every bit's offset, since chunks are bit-packed.
func holds(data, secret []byte) bool {
	shifted := make([]byte, len(data)-1)
	for bits := range 8 {
		for i := range shifted {
			shifted[i] = data[i]>>bits | data[i+1]<<(8-bits)
		}
		if bytes.Contains(shifted, secret) {
			return true
		}
	}
	return false
}

func TestAKilledServersRecordingIsEvidenceAndHoldsNoSecrets(t *testing.T) {
	t.Parallel()
	const password = "correct horse battery"
	serverHome, playerHome := t.TempDir(), t.TempDir()
	passwordFile := filepath.Join(serverHome, "password")
	must(0, os.WriteFile(passwordFile, []byte(password), 0o600))
	server := launch(t, serverHome, "server", "--listen", "127.0.0.1:0", "--bots", "2", "--password-file", passwordFile)
	addr, fingerprint, _ := strings.Cut(server.logs(`listening address=(\S+ fingerprint=\w+)`), " fingerprint=")
	served := server.logs(`recording file=(\S+)`)
	player := launch(t, playerHome, "connect", addr, "--headless", "--name", "Annabel", "--duration", "4s", "--password-file", passwordFile, "--json")
	own := player.logs(`recording file=(\S+)`)
	var played struct {
		Confirmed int `json:"confirmed_tick"`
	}
	must(0, json.Unmarshal(player.succeeds(), &played))
	must(0, server.Process.Kill())
	_ = server.Wait()

	var verified struct {
		Ticks     int
		Truncated bool
	}
	must(0, json.Unmarshal(launch(t, playerHome, "replay", "verify", served, "--json").succeeds(), &verified))
	if !verified.Truncated || verified.Ticks < played.Confirmed-120 {
		t.Errorf("the server reached tick %d, and its recording is %+v", played.Confirmed, verified)
	}
	launch(t, playerHome, "replay", "verify", own).succeeds()
	for path, want := range map[string]string{served: "truncated", own: "ok"} {
		var verdict struct {
			Status    string
			Authentic bool
		}
		must(0, json.Unmarshal(launch(t, playerHome, "evidence", "verify", path, "--trust", fingerprint, "--json").succeeds(), &verdict))
		if verdict.Status != want || !verdict.Authentic {
			t.Errorf("%s is %+v", path, verdict)
		}
	}

	ip, port := netip.MustParseAddrPort(addr).Addr(), netip.MustParseAddrPort(addr).Port()
	secrets := [][]byte{[]byte(password), []byte(ip.String()), binary.BigEndian.AppendUint16(ip.AsSlice(), port), binary.LittleEndian.AppendUint16(ip.AsSlice(), port)}
	for _, path := range append(must(filepath.Glob(filepath.Join(serverHome, "*.key"))), must(filepath.Glob(filepath.Join(playerHome, "*.key")))...) {
		seed := regexp.MustCompile(`\b[0-9a-f]{64}\b`).Find(must(os.ReadFile(path)))
		secrets = append(secrets, seed, must(hex.DecodeString(string(seed))))
	}
	for _, path := range []string{served, own} {
		data := unpacked(must(os.ReadFile(path)))
		if !holds(data, []byte("Annabel")) || len(secrets) != 8 {
			t.Fatalf("the search can't find even a name, or has %d secrets", len(secrets))
		}
		for i, secret := range secrets {
			if holds(data, secret) {
				t.Errorf("%s holds secret %d", path, i)
			}
		}
	}
}
