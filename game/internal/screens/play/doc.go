// Package play is the screen of a match, with its chat, its menus and its console
// commands. It runs a match against bots itself. For any other match its caller
// reaches the server, so it imports no transport and no hosting.
package play
