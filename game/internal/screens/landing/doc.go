// Package landing is where a link to the browser game leads: it reads what the link
// asks for, and opens the menu, a server's match, the lab or a recording.
package landing
