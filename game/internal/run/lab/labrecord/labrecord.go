// Package labrecord records a lab. It is apart from package capture, so that a real server links no lab.
package labrecord

import (
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/lab"
)

// Start is Target.Start for a lab, followed by Attach.
func Start(target capture.Target, c *lab.Config) (*capture.Recording, error) {
	hurried := c.Transport == lab.Virtual && !c.RealTime
	r, err := target.StartWith(recording.Options{Source: recording.FromLab, Identity: c.ServerIdentity(), Patient: hurried})
	if r != nil {
		Attach(r.Writer, c)
	}
	return r, err
}

// Attach has a lab record its server's match and a track for each client. Call it after setting Server and Client.
func Attach(w *recording.Writer, c *lab.Config) {
	serverObserver, clientObserver := capture.Together(w)
	configureServer, configureClient := c.Server, c.Client
	c.Server = func(config *server.Config) {
		if configureServer != nil {
			configureServer(config)
		}
		config.Observers = append(config.Observers, serverObserver)
	}
	c.Client = func(index int, config *client.Config) {
		if configureClient != nil {
			configureClient(index, config)
		}
		config.Observers = append(config.Observers, clientObserver(index))
	}
}
