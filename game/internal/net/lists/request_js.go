package lists

import (
	"context"
	"errors"
)

// request keeps net/http, and its megabytes, out of the browser game.
func (URL) request(context.Context, string, []byte, int64) ([]byte, error) {
	return nil, errors.New("in a browser, open the list's own page")
}
