// Package rtc carries a [link.Host]'s datagrams over WebRTC, which is how a browser reaches a server.
//
// A connection is one unordered data channel that gives up on a lost message
// almost at once. ENet's protocol runs over it as it does over UDP, so a browser
// has the same channels, limits and encryption as any other peer.
//
// A [Server] shares the UDP port of an enet.Host, and feeds it through tunnels.
// Signalling is one offer and one answer, by whatever means. [Dial] is the other
// end: the browser's own RTCPeerConnection under js/wasm, and pion elsewhere.
//
// It imports link and enet.
package rtc
