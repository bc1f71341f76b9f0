//go:build nat

package nattest

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// The test itself runs in the player's namespace, so that it can drive a browser there.
//
//	player ── playernat ── internet ── servernat ── server
//	                       (the list)
const (
	player, internet, server = "", "internet", "server"

	listIP         = "192.0.2.1"
	listAddress    = listIP + ":27400"
	playerPublicIP = "198.51.100.2"
	serverPublicIP = "203.0.113.2"
)

const topology = `
for name in internet playernat servernat server; do ip netns add $name; ip -n $name link set lo up; done
ip link set lo up
ip netns attach player $PPID
ip -n internet address add 192.0.2.1/32 dev lo

# wire INNER DEVICE OUTER DEVICE NETWORK: the inner end is NETWORK.2, and routes all by way of NETWORK.1.
wire() {
	ip -n $1 link add $2 type veth peer name $4 netns $3
	ip -n $1 address add $5.2/24 dev $2; ip -n $1 link set $2 up
	ip -n $3 address add $5.1/24 dev $4; ip -n $3 link set $4 up
	ip -n $1 route add default via $5.1
	ip netns exec $3 sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
}
wire player eth0 playernat lan 10.1.0
wire playernat wan internet left 198.51.100
wire server eth0 servernat lan 10.2.0
wire servernat wan internet right 203.0.113
`

// nat is a router's behaviour.
type nat struct {
	// flags are masquerade's.
	flags string
	// unasked is what happens to a datagram for the router's own address that answers nothing.
	unasked string
}

var (
	preserving = nat{"", "drop"}
	randomised = nat{"fully-random", "drop"}
	// careless remembers an unasked datagram as a flow, and then gives its port to no host inside.
	careless = nat{"", "accept"}
)

func TestMain(m *testing.M) {
	if addrs, err := net.InterfaceAddrs(); err != nil || len(addrs) > 0 || os.Getenv("HYPERSOMNIA_BINARY") == "" {
		fmt.Fprintln(os.Stderr, `These tests need a network namespace of their own: run "make test-nat".`)
		os.Exit(1)
	}
	if output, err := exec.Command("sh", "-ec", topology).CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "The network can't be made: %v\n%s", err, output)
		os.Exit(1)
	}
	os.Exit(m.Run())
}

func setNATs(t *testing.T, playerSide, serverSide nat) {
	t.Helper()
	for router, n := range map[string]nat{"playernat": playerSide, "servernat": serverSide} {
		command := exec.Command("ip", "netns", "exec", router, "nft", "-f", "-")
		command.Stdin = strings.NewReader(fmt.Sprintf(`flush ruleset
			table ip router {
				chain out { type nat hook postrouting priority srcnat; oifname "wan" masquerade %s; }
				chain own { type filter hook input priority filter; iifname "wan" %s; }
				chain through { type filter hook forward priority filter; iifname "wan" ct state new drop; }
			}
		`, n.flags, n.unasked))
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("nft: %v\n%s", err, output)
		}
	}
}

// process is the program, running in a namespace.
type process struct {
	t       *testing.T
	command *exec.Cmd
	stdout  bytes.Buffer
	ended   chan struct{}

	mu  sync.Mutex
	log strings.Builder
}

func launch(t *testing.T, namespace, home string, args ...string) *process {
	t.Helper()
	args = append([]string{os.Getenv("HYPERSOMNIA_BINARY")}, args...)
	if namespace != player {
		args = append([]string{"ip", "netns", "exec", namespace}, args...)
	}
	p := &process{t: t, command: exec.Command(args[0], args[1:]...), ended: make(chan struct{})}
	p.command.Env, p.command.Stdout = []string{"HYPERSOMNIA_HOME=" + home, "PATH=" + os.Getenv("PATH")}, &p.stdout
	stderr, err := p.command.StderrPipe()
	if err == nil {
		err = p.command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(p.ended)
		for lines := bufio.NewScanner(stderr); lines.Scan(); {
			p.mu.Lock()
			p.log.WriteString(lines.Text() + "\n")
			p.mu.Unlock()
		}
		_ = p.command.Wait() // the exit code is read from its state
	}()
	t.Cleanup(func() {
		if p.signal(syscall.SIGKILL); t.Failed() && p.logged() != "" {
			t.Logf("%v:\n%s", args, p.logged())
		}
	})
	return p
}

func (p *process) logged() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.String()
}

// logs waits for a pattern in the log, and returns its last group.
func (p *process) logs(pattern string) string {
	p.t.Helper()
	re := regexp.MustCompile(pattern)
	for deadline, over := time.Now().Add(2*time.Minute), false; ; {
		if groups := re.FindStringSubmatch(p.logged()); groups != nil {
			return groups[len(groups)-1]
		} else if over || time.Now().After(deadline) {
			p.t.Fatalf("%v never logged %q", p.command.Args, pattern)
		}
		select {
		case <-p.ended:
			over = true
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// signal sends one, and waits for the end.
func (p *process) signal(s syscall.Signal) {
	_ = p.command.Process.Signal(s) // it may have ended
	<-p.ended
}

func (p *process) exitCode() int {
	<-p.ended
	return p.command.ProcessState.ExitCode()
}
