package sound

import (
	"errors"
	"io"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
)

// fakeQueue is refilled as oto's is.
type fakeQueue struct{ length, size int }

func (q *fakeQueue) BufferedSize() int       { return q.length }
func (q *fakeQueue) SetBufferSize(bytes int) { q.size = bytes }

// play takes some seconds of sound in equal requests, and counts those that fell short.
func (q *fakeQueue) play(r *readAhead, request, seconds int) (gaps int) {
	for range seconds * second / request {
		for q.length < q.size {
			n, _ := r.Read(make([]byte, q.size))
			q.length += n
		}
		if q.length -= request; q.length < 0 {
			gaps, q.length = gaps+1, 0
		}
	}
	return gaps
}

func TestTheQueueFollowsTheDevicesPeriodUpAndDown(t *testing.T) {
	q := &fakeQueue{size: leastAhead}
	r := &readAhead{stream: &mixer{}, queue: q}
	for _, frames := range []int{1024, 4096, 256} {
		request := frames * frameBytes
		q.play(r, request, 1)
		if gaps := q.play(r, request, 11); gaps > 0 || q.size > max(2*request, leastAhead) {
			t.Errorf("a period of %d frames had %d gaps, with %d frames queued", frames, gaps, q.size/frameBytes)
		}
	}
}

func TestADeviceThatFailsLaterIsLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var logged strings.Builder
		newPlayer().run(slog.New(slog.NewTextHandler(&logged, nil)), func(io.Reader) (device, error) {
			return device{stop: func() {}, err: func() error { return errors.New("unplugged") }}, nil
		})
		if !strings.Contains(logged.String(), "unplugged") {
			t.Errorf("the log has %q", &logged)
		}
	})
}
