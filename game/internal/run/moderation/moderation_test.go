package moderation_test

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"hypersomnia/game/internal/record/casebook"
	"hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/hosting/bans"
	"hypersomnia/game/internal/run/moderation"
	"hypersomnia/game/internal/run/moderation/casebooktest"
)

var suspect = casebooktest.Suspect.Public().Fingerprint()

func must[T any](value T, err error) T { return capturetest.Must(value, err) }

// visitor is a browser with cookies of its own.
type visitor struct {
	t      *testing.T
	site   string
	client *http.Client
	origin string
	status int
	page   string
}

// serve returns the owner, signed in to a casebook that has one case, and the file of bans.
func serve(t *testing.T) (owner *visitor, bansFile string) {
	t.Helper()
	folder := t.TempDir()
	casebooktest.Write(t, folder, "a.hsrec", casebooktest.First().Lab)
	book := must(casebook.Open(folder, nil))
	t.Cleanup(func() { _ = book.Close() })
	must(book.Scan(t.Context(), casebook.AllCores))
	bansFile = filepath.Join(folder, "bans.toml")
	s := must(moderation.Start(book, moderation.Options{Listen: "127.0.0.1:0", Bans: bansFile, Viewer: fstest.MapFS{"index.html": {}}}))
	t.Cleanup(s.Close)
	return (&visitor{t: t, site: s.URL}).another().get(strings.TrimPrefix(s.OwnerLink, s.URL)), bansFile
}

func (v *visitor) another() *visitor {
	return &visitor{t: v.t, site: v.site, client: &http.Client{Jar: must(cookiejar.New(nil))}}
}

func (v *visitor) send(method, page, form string) *visitor {
	request := must(http.NewRequestWithContext(v.t.Context(), method, v.site+page, strings.NewReader(form)))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Origin", v.origin)
	response := must(v.client.Do(request))
	defer response.Body.Close()
	v.status, v.page = response.StatusCode, string(must(io.ReadAll(response.Body)))
	return v
}

func (v *visitor) get(page string) *visitor { return v.send(http.MethodGet, page, "") }

// post sends some fields, with the hidden ones of the page that is open.
func (v *visitor) post(page, fields string) *visitor {
	for _, hidden := range regexp.MustCompile(`name="(token|revision)" value="([^"]*)"`).FindAllStringSubmatch(v.page, -1) {
		fields += "&" + hidden[1] + "=" + url.QueryEscape(hidden[2])
	}
	return v.send(http.MethodPost, page, fields)
}

func (v *visitor) find(pattern string) string {
	v.t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(v.page)
	if found == nil {
		v.t.Fatalf("status %d, and no %s in\n%s", v.status, pattern, v.page[max(strings.Index(v.page, "<main>"), 0):])
	}
	return html.UnescapeString(found[len(found)-1])
}

func (v *visitor) want(status int) {
	v.t.Helper()
	if v.status != status {
		v.t.Errorf("the status is %d, want %d", v.status, status)
	}
}

func (v *visitor) invite(name string) *visitor {
	return v.another().get(v.get("team").post("team", "action=add&name="+name).find(`signin\?link=[^<]+`))
}

func TestNothingIsReadableWithoutALinkThatStillHolds(t *testing.T) {
	owner, _ := serve(t)
	clip := owner.get("case?id=1").find(`href="(clips/[^"]+)"`)
	pages := []string{"", "keys", "key?id=" + suspect.String(), "case?id=1", clip, "viewer/"}
	second, stranger := owner.invite("Second"), owner.another()
	for _, page := range pages {
		second.get(page).want(http.StatusOK)
		stranger.get(page).want(http.StatusUnauthorized)
	}
	if file := capturetest.Scan(t, []byte(second.get(clip).page)); len(file.Matches) != 1 {
		t.Errorf("the clip has %d matches", len(file.Matches))
	}
	stranger.get("signin?link=").want(http.StatusUnauthorized)
	second.get("team").want(http.StatusForbidden)
	owner.get("team").post("team", "action=revoke&reviewer=2").want(http.StatusOK)
	second.get("").want(http.StatusUnauthorized)
}

func TestAFormFromElsewhereChangesNothing(t *testing.T) {
	owner, _ := serve(t)
	const form = "action=verdict&ruling=cheating"
	owner.send(http.MethodPost, "case?id=1", form).want(http.StatusForbidden)
	owner.get("case?id=1").origin = "http://other.test"
	owner.post("case?id=1", form).want(http.StatusForbidden)
	owner.get("case?id=1").find("Nobody has given a verdict")
}

func TestPlayersTextStaysTextAndNamesCanBeHidden(t *testing.T) {
	owner, _ := serve(t)
	pages := []string{"", "keys", "key?id=" + suspect.String(), "case?id=1"}
	for _, page := range pages {
		if text := owner.get(page).page; strings.Contains(text, "<script") || strings.Contains(text, casebooktest.Name) || !strings.Contains(html.UnescapeString(text), casebooktest.Name) {
			t.Errorf("the page %q shows the name as markup, or not at all", page)
		}
	}
	owner.post("names", "hide=true")
	for _, page := range pages {
		if owner.get(page).want(http.StatusOK); strings.Contains(html.UnescapeString(owner.page), casebooktest.Name) {
			t.Errorf("the page %q shows a hidden name", page)
		}
	}
	owner.find("anonymous=true")
}

func TestAnUpheldCaseOffersABanThatCitesItAndCanBeLifted(t *testing.T) {
	const page = "case?id=1"
	owner, file := serve(t)
	second := owner.invite("Second")
	banned := func() (bans.Sanction, bool) { return must(bans.Open(file)).Find(bans.Ban, suspect, time.Now()) }
	owner.get(page).post(page, "action=verdict&ruling=cheating&note=snaps+at+once")
	if strings.Contains(second.get(page).page, "snaps at once") {
		t.Error("a reviewer sees another's note before giving a verdict")
	}
	second.post(page, "action=verdict&ruling=cheating").find("snaps at once")
	second.post(page, "action=ban&term=ever&note=aimbot").find("Only an upheld case")
	second.post(page, "action=upheld").post(page, "action=ban&term=ever&note=aimbot")
	if ban, ok := banned(); !ok || ban.Reason != "case 1, aimbot" || ban.By != "Second" {
		t.Fatalf("%+v", ban)
	}
	owner.get(page).post(page, "action=lift").find("lifted the ban")
	if ban, ok := banned(); ok {
		t.Errorf("%+v", ban)
	}
}
