//go:build !js

package lists

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

const requestTimeout = 8 * time.Second

// request posts a body, or without one gets the path. It follows no redirect, so a list can't aim it at another host.
func (u URL) request(ctx context.Context, path string, body []byte, maxBytes int64) ([]byte, error) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, u.String()+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	// Requests are rare, and idle connections from thousands of servers would fill a list.
	request.Close = true
	client := http.Client{Timeout: requestTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("can't reach the list at %s: %w", u, plainCause(err))
	}
	defer func() { _ = response.Body.Close() }()
	switch moved := response.Header.Get("Location"); {
	case response.StatusCode == http.StatusGone:
		return nil, RefusedError{RefusalNoSuchServer}
	case response.StatusCode == http.StatusTooManyRequests:
		return nil, fmt.Errorf("the list at %s has had too many requests from your address; try again", u)
	case response.StatusCode != http.StatusOK && moved != "":
		return nil, u.notAList(errors.New("it has moved to " + strings.TrimSuffix(moved, path)))
	case response.StatusCode != http.StatusOK:
		return nil, u.notAList(errors.New(response.Status))
	}
	body, err = io.ReadAll(http.MaxBytesReader(nil, response.Body, maxBytes))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, u.notAList(fmt.Errorf("its answer has over %d bytes", maxBytes))
	} else if err != nil {
		return nil, fmt.Errorf("can't read the list at %s: %w", u, err)
	}
	return body, nil
}

// plainCause leaves out the layers of an error that only repeat the address.
func plainCause(err error) error {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New(lookup.Err)
	}
	if slow, ok := errors.AsType[net.Error](err); ok && slow.Timeout() {
		return fmt.Errorf("no answer within %v", requestTimeout)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
