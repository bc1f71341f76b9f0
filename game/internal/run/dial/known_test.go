package dial

import (
	"os"
	"testing"

	"pgregory.net/rapid"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/netproto/secure"
)

func TestWhateverIsRememberedIsRecalled(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	rapid.Check(t, func(rt *rapid.T) {
		_ = os.Remove(knownPath())
		want := map[string]secure.Fingerprint{}
		for range 2 {
			parsed, err := discovery.ParseAddress(rapid.StringMatching(`[\pL\d._-]{1,40}(:[1-9]\d{0,3})?`).Draw(rt, "address"))
			if err != nil {
				rt.Fatal(err)
			}
			address := parsed.String()
			want[address] = secure.Fingerprint{rapid.Byte().Draw(rt, "key")}
			if err := remember(address, want[address]); err != nil {
				rt.Fatal(err)
			}
		}
		for address, fingerprint := range want {
			if got, err := recall(address); err != nil || got != fingerprint {
				rt.Fatalf("%s: got %s, %v", address, got, err)
			}
		}
	})
}
