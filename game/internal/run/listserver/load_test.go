package listserver_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"slices"
	"testing"
	"time"

	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/run/listserver"
	"hypersomnia/game/internal/run/listserver/listtest"
)

// BenchmarkTwoThousandServers takes about three and a half minutes. The servers are real Announcers, each with a key,
// a socket and a loopback address of its own. A tenth of them change their status every second.
func BenchmarkTwoThousandServers(b *testing.B) {
	const servers, loadFor, requestsASecond = 2000, 2 * time.Minute, 100
	list, url := listtest.Start(b, listserver.Options{})
	whole := func() bool { return metric(b, url, "listed_servers") == servers }
	announcers := make([]*lists.Announcer, servers)
	for i := range announcers {
		socket := listtest.Listen(b, fmt.Sprintf("127.1.%d.%d", i/250, 1+i%250))
		announcers[i] = listtest.Simulate(b, socket, lists.Server{Lists: []lists.URL{url}}, listtest.Status(fmt.Sprint("Simulated server ", i)))
		time.Sleep(25 * time.Millisecond) // their HTTP requests all come from one address, which has a limit
	}
	listtest.Until(b, "all are listed", whole)

	var took []time.Duration
	var heaps []float64
	pace := time.NewTicker(time.Second / requestsASecond)
	for i := range int(loadFor.Seconds()) * requestsASecond {
		<-pace.C
		for j := range servers / 10 / requestsASecond {
			n := (2*i + j) % servers
			status := listtest.Status(fmt.Sprint("Simulated server ", n))
			status.People = uint8(i % 16)
			announcers[n].SetStatus(status.Bytes())
		}
		took = append(took, timeListing(b, url, i))
		if (i+1)%(20*requestsASecond) == 0 {
			heaps = append(heaps, liveHeapMB())
		}
	}
	if !whole() {
		b.Error("servers were lost under load")
	}
	list.Close()
	time.Sleep(5 * time.Second) // so that some servers find it gone, and others never notice
	listtest.Start(b, listserver.Options{Addr: list.Addr()})
	restarted := time.Now()
	listtest.Until(b, "all are listed again", whole)

	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(heaps[0], "first-heap-MB")
	b.ReportMetric(heaps[len(heaps)-1], "last-heap-MB")
	b.ReportMetric(time.Since(restarted).Seconds(), "s-to-whole")
}

// timeListing fetches the whole listing on a new connection, from the nth of many addresses.
func timeListing(b *testing.B, url lists.URL, n int) time.Duration {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 2, byte(n/250), byte(1+n%250))}}
	client := http.Client{Transport: &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}}
	request, _ := http.NewRequestWithContext(context.Background(), http.MethodGet, url.String()+lists.ServersPath, nil)
	request.Header.Set("Accept-Encoding", "gzip")
	began := time.Now()
	response, err := client.Do(request)
	if err != nil || response.StatusCode != http.StatusOK {
		b.Fatal(response, err)
	}
	defer func() { _ = response.Body.Close() }()
	if _, err := io.Copy(io.Discard, response.Body); err != nil {
		b.Fatal(err)
	}
	return time.Since(began)
}

// liveHeapMB counts the simulated servers too.
func liveHeapMB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}
