// Package draft is a map being edited, without a screen: brushes, shapes, roads, symmetry,
// selection, clips and prefabs, undo, saving, autosave and recovery. An edit of the terrain, and undoing any
// edit, cost what it touched, whatever the map's size. It imports arena and userfiles, and no Ebitengine.
package draft
