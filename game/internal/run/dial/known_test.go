package dial

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/base/userfiles/userfilestest"
	"hypersomnia/internal/property"
	"hypersomnia/netproto/secure"
)

func TestAnyServerThatIsRememberedIsRecalled(t *testing.T) {
	t.Setenv(userfiles.Variable, t.TempDir())
	property.Check(t, func(t *rapid.T) {
		address := strings.ToValidUTF8(userfilestest.Text().Draw(t, "address"), "") // a host name is made of letters
		fingerprint := rapid.Make[secure.Fingerprint]().Draw(t, "fingerprint")
		err := remember(address, fingerprint)
		if got, failed := recall(address); err != nil || failed != nil || got != fingerprint {
			t.Fatalf("remembering gave %v, and recalling %v, %v", err, got, failed)
		}
	})
}
