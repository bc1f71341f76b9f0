package sound

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"math"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// startPulse starts a PulseAudio server with a null sink, which this process and its children then use.
func startPulse(ctx context.Context, t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	socket := filepath.Join(folder, "socket")
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"} {
		t.Setenv(variable, folder)
	}
	t.Setenv("PULSE_SERVER", "unix:"+socket)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
	server := exec.CommandContext(ctx, "pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--realtime=no", "--high-priority=no", "--disable-shm",
		"-L", "module-null-sink rate=48000 format=float32le", "-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	if err := server.Start(); err != nil {
		t.Fatalf("this test needs pulseaudio and its utilities, which make test installs: %v", err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the context has killed it
	for exec.CommandContext(ctx, "pactl", "info").Run() != nil {
		if ctx.Err() != nil {
			t.Fatal("PulseAudio did not start")
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// A null sink's period follows the buffer that is asked of it, and is here 80 ms. A busy machine can cause a gap
// now and then, but a short queue causes one in every period, so the test waits for one whole second without any.
func TestSoundHasNoGapsOnADeviceWithALongPeriod(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	startPulse(ctx, t)

	m := &newPlayer().mixer
	steady := placement{left: 0.5, right: 0.5, clarity: 1, pitch: 1}
	m.start(voice{clip: clip{1, 1}, placement: steady, loop: 1, goal: steady, sustained: math.MaxInt32})
	d, err := openOto(m, 200*time.Millisecond)
	if err != nil {
		t.Fatal(err)
	}
	defer d.stop()

	recorder := exec.CommandContext(ctx, "parec", "--device=null.monitor", "--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=200")
	out, err := recorder.StdoutPipe()
	if err == nil {
		err = recorder.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = recorder.Wait() }) // likewise
	recorded, frame := bufio.NewReader(out), make([]byte, frameBytes)
	for unbroken, longest := 0, 0; unbroken < sampleRate; longest = max(longest, unbroken) {
		if _, err := io.ReadFull(recorded, frame); err != nil {
			t.Fatalf("the longest sound without a gap lasted %d ms: %v", longest*1000/sampleRate, err)
		}
		if unbroken++; math.Float32frombits(binary.LittleEndian.Uint32(frame)) < 0.1 {
			unbroken = 0
		}
	}
}
