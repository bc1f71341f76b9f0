package protocol

import (
	"encoding/hex"
	"testing"
)

func TestTheRefusalForTheFirstReleaseKeepsItsEncoding(t *testing.T) {
	const want = "09d504155ada1cc85c999c5d991c885c9ddb1c4818885bd95d991c885c195b59d85c19c89b190852" +
		"1e5c99dcdc5b9b5b5a980b48151c59185d1948de5b9d1cc859585b1908dd1b88da5b9a1b481a9d0b"
	if got := hex.EncodeToString(firstReleaseRefusal()); got != want {
		t.Errorf("got %s", got)
	}
}
