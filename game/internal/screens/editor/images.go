package editor

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

func imageName(index int) string { return fmt.Sprint("map image ", index) }

// followImages keeps the panel's pictures, and the stamps, in step with the map's images, which an undo can change.
func (e *Editor) followImages() {
	images := e.draft.Map.Images
	for i, image := range images {
		if e.shownImages[i] == image.PNG {
			continue
		}
		e.shownImages[i] = image.PNG
		if pixels, err := image.Pixels(); err == nil {
			e.painter.SetImage(imageName(i), ebiten.NewImageFromImage(pixels))
		}
	}
	for kind := range e.tools.stamps {
		if stamp := &e.tools.stamps[kind]; int(stamp.Image) >= len(images) {
			stamp.Image = 0
		}
	}
}

func (e *Editor) askForImage() {
	e.browse(newBrowser(e.lastFolder, ".png", ".jpg", ".jpeg"), "Add an image", "Add", func(f *window.Frame, path string) {
		e.work(f, "Reading the image", func() (action, error) {
			image, shrunk, err := draft.ReadImage(path)
			return func(*window.Frame) {
				index, err := e.draft.AddImage(image)
				if err != nil {
					e.notice("Not added", ui.Capitalised(err.Error())+".", "")
					return
				}
				if size, _ := image.Size(); shrunk {
					e.status.say("Shrunk to %d × %d pixels, to fit in a map", size.X, size.Y)
				}
				e.log.Debug("added an image", "name", image.Name)
				e.setImage(index)
			}, err
		})
	})
}

// setImage shows an image on the subject. A picture takes its shape.
func (e *Editor) setImage(index uint8) {
	size, _ := e.draft.Map.Images[index].Size() // a map's images have been checked
	e.alter(hasImage, func(o *arena.Object) {
		if o.Image = index; o.Kind == arena.Picture {
			o.Size.Y = fixed.Metres(int(o.Size.X) * size.Y / size.X)
		}
	})
}

// imageProperties lists the map's images, to choose one for a subject if that has any use for it.
func (e *Editor) imageProperties(u *ui.UI, rows *ui.Rect, g draft.Group) {
	images, chosen := e.draft.Map.Images, -1
	if i := slices.IndexFunc(g, hasImage); i >= 0 && len(images) > 0 {
		chosen = int(g[i].Image)
	}
	u.Section(rows, fmt.Sprintf("Images (%d of %d)", len(images), arena.MaxImages))
	next := cells(rows, tilesAcross, tileHeight)
	for i, image := range images {
		if pictureTile(u, next(), image.Name, imageName(i), i == chosen) {
			if chosen < 0 {
				e.tools.choose(arena.Picture)
			}
			e.setImage(uint8(i))
		}
		u.Tip(fmt.Sprintf("%s, %d kB", image.Name, (len(image.PNG)+999)/1000))
	}
	if chosen >= 0 && slices.ContainsFunc(g, func(o arena.Object) bool { return o.Kind == arena.Texture }) {
		spans := metres(arena.MinImageSpan.Float(), 16, 0.5)
		spans.Most = arena.MaxImageSpan.Float()
		if span := images[chosen].Span.Float(); u.Slider(line(rows), "Repeats at", &span, spans) {
			e.draft.SetSpan(uint8(chosen), fixed.FromFloat(span))
		}
	}
	row := line(rows)
	if u.Button(cell(row, 0, 2), "Add image") {
		e.askForImage()
	}
	u.Tip("A PNG or JPEG of your own, for pictures and textures. It travels inside the map.")
	if chosen >= 0 {
		if u.Button(cell(row, 1, 2), "Remove image") {
			e.draft.RemoveImage(uint8(chosen))
		}
		u.Tip("Takes it out of the map, with all that shows it")
	}
}
