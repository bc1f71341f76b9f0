// Package window owns the process's one window: the frame loop, the devices, a
// stack of screens, and the overlay above them. It knows no game.
//
// A screen is a name and an Update method. It takes on more by having more
// methods: see Scene, Coverable, Closer, Guard, Commander, Profiled and Dense.
package window
