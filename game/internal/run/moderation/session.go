package moderation

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"hypersomnia/game/internal/record/casebook"
)

// visit is one request. Its reviewer is zero until they are known.
type visit struct {
	w       http.ResponseWriter
	r       *http.Request
	me      casebook.Reviewer
	session string
}

// token is what a form must carry. It follows from the session's secret, which another site can't read.
func (v *visit) token() string { return fmt.Sprintf("%x", sha256.Sum256([]byte("form "+v.session))) }

// number returns a parameter, or 0 if it is no whole number of a sane size.
func (v *visit) number(name string) int {
	n, err := strconv.ParseUint(v.r.FormValue(name), 10, 31)
	if err != nil {
		return 0
	}
	return int(n)
}

// goTo redirects to a relative address. http.Redirect would make it absolute, and lose a proxy's path.
func (v *visit) goTo(page string) {
	v.w.Header().Set("Location", "./"+page)
	v.w.WriteHeader(http.StatusSeeOther)
}

func (s *Server) link(secret string) string { return s.URL + "signin?link=" + secret }

// cookie is named for the casebook, since browsers share cookies among a host's ports.
func (s *Server) cookie(session string, seconds int) *http.Cookie {
	return &http.Cookie{ //nolint:gosec // it is secure wherever the pages are
		Name: "casebook-" + s.book.ID, Value: session, MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(s.URL, "https:"),
	}
}

func (s *Server) signIn(w http.ResponseWriter, r *http.Request) {
	v := &visit{w: w, r: r}
	session, err := s.book.SignIn(strings.TrimSpace(r.FormValue("link")))
	if errors.Is(err, casebook.ErrNotFound) {
		err = failure{http.StatusUnauthorized, "This link does not work", "It has been revoked or replaced, or a part of it is missing. Ask the casebook's owner for a new one."}
	}
	if err != nil {
		s.fail(v, err)
		return
	}
	http.SetCookie(w, s.cookie(session, int(casebook.SessionLife.Seconds())))
	v.goTo("")
}

func (s *Server) signOut(v *visit) error {
	if err := s.book.SignOut(v.session); err != nil {
		return err
	}
	http.SetCookie(v.w, s.cookie("", -1))
	v.goTo("")
	return nil
}

// guard lets through only a reviewer who is signed in, and only a form that they were given.
func (s *Server) guard(handle func(*visit) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := &visit{w: w, r: r}
		err := s.admit(v)
		if err == nil {
			err = handle(v)
		}
		if err != nil {
			s.fail(v, err)
		}
	})
}

func (s *Server) admit(v *visit) (err error) {
	if cookie, err := v.r.Cookie(s.cookie("", 0).Name); err == nil {
		v.session = cookie.Value
	}
	if v.me, err = s.book.SignedIn(v.session); errors.Is(err, casebook.ErrNotFound) {
		return failure{http.StatusUnauthorized, "You are not signed in", `Open your own link to sign in. The owner's is in the log of "hypersomnia evidence serve", and the owner makes the others.`}
	} else if err != nil {
		return err
	}
	if err := v.r.ParseForm(); err != nil {
		return failure{http.StatusBadRequest, "The request can't be read", fmt.Sprintf("It is malformed, or a form of over %d bytes. Go back: nothing was saved.", maxFormBytes)}
	}
	if v.r.Method == http.MethodPost && subtle.ConstantTimeCompare([]byte(v.r.PostFormValue("token")), []byte(v.token())) != 1 {
		return failure{http.StatusForbidden, "The form is out of date", "It was not sent from this session's page, so nothing was saved. Go back, copy your note, and reload the page."}
	}
	return nil
}

func (s *Server) hideNames(v *visit) error {
	if err := s.book.HideNames(v.me.ID, v.r.PostFormValue("hide") == "true"); err != nil {
		return err
	}
	// Behind "./", whatever was sent stays on this site.
	v.goTo(v.r.PostFormValue("back"))
	return nil
}
