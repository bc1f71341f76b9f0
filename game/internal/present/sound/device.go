package sound

import (
	"io"
	"time"

	"github.com/ebitengine/oto/v3"
)

// device is playing a stream.
type device struct {
	stop func()
	// err says why the device has stopped by itself, as when its sound server has gone.
	err func() error
}

// openOto asks the system for a buffer of some length, which it is free to round up.
func openOto(stream io.Reader, buffer time.Duration) (device, error) {
	quietenDriver()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: buffer, ApplicationName: "Hypersomnia",
	})
	if err != nil {
		return device{}, err
	}
	<-ready
	if err := context.Err(); err != nil {
		return device{}, err
	}
	ahead := &readAhead{stream: stream}
	player := context.NewPlayer(ahead)
	ahead.queue = player
	player.SetBufferSize(leastAhead)
	player.Play()
	return device{player.PauseAndStopReading, context.Err}, nil
}

// These are in bytes of sound.
const (
	second     = sampleRate * frameBytes
	leastAhead = second / 50
	mostAhead  = second / 2
	// A large request is remembered for between one and two of these.
	memory = 5 * second
)

// queue is oto's buffer between the stream and the device.
type queue interface {
	BufferedSize() int
	SetBufferSize(bytes int)
}

// readAhead keeps the queue as short as the device allows, since whatever waits there is heard late.
// oto fills with silence any request that the queue can't meet, and doesn't say how large the requests are.
// So readAhead measures what has left the queue between two reads, and keeps twice the recent most.
type readAhead struct {
	stream io.Reader
	queue  queue
	filled int    // the queue's length after the last read
	most   [2]int // taken at once, in this stretch of memory and the last
	played int    // in this stretch
}

func (r *readAhead) Read(p []byte) (int, error) {
	waiting := r.queue.BufferedSize()
	taken := r.filled - waiting
	if r.played += taken; r.played > memory {
		r.played, r.most = 0, [2]int{0, r.most[0]}
	}
	r.most[0] = max(r.most[0], taken)
	wanted := min(max(2*r.most[0], 2*r.most[1], leastAhead), mostAhead)
	r.queue.SetBufferSize(wanted)
	n, err := r.stream.Read(p[:min(max(wanted-waiting, 0), len(p))])
	r.filled = min(waiting+n, wanted) // a queue that has been cut back drains to wanted unobserved
	return n, err
}
