// Package draft is a map being edited, without a screen: brushes, selection,
// undo, saving, autosave and recovery. An edit, and undoing it, cost what the
// edit touched, whatever the map's size. It imports arena and home, and no Ebitengine.
package draft
