package play

import (
	"fmt"
	"strconv"
	"time"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
)

// yesOrNo tells a motion from a choice between maps.
func (p *poll) yesOrNo() bool { return p.Needed > 0 }

func (m *matchScreen) castVote(option int) {
	m.request("vote", strconv.Itoa(option+1))
}

// promptVote shows the open vote during play. Its two keys answer yes and no, or step through a list.
func (m *matchScreen) promptVote(f *window.Frame) {
	p, keys := &m.poll, &f.Settings.Keys
	if !p.Open || len(p.Options) == 0 {
		return
	}
	if p.MayVote && !m.chat.open {
		chosen, count := int(p.Chosen)-1, len(p.Options)
		switch yes, no := f.In.Take(keys.VoteYes...), f.In.Take(keys.VoteNo...); {
		case yes && (p.yesOrNo() || chosen < 0):
			m.castVote(0)
		case no && (p.yesOrNo() || chosen < 0):
			m.castVote(1)
		case yes:
			m.castVote((chosen + count - 1) % count)
		case no:
			m.castVote((chosen + 1) % count)
		}
	}
	m.drawVote(f, false)
}

// drawVote draws the open vote. In a menu, its options are buttons.
func (m *matchScreen) drawVote(f *window.Frame, inMenu bool) {
	const width, top, optionHeight, footHeight = 264, 190, 30, 22
	u, p := f.UI, &m.poll
	if !p.Open {
		return
	}
	question := ui.Text(ui.Normal, ui.White).Bold()
	asking := float32(len(u.Wrap(p.Question, width-24, question))) * question.LineHeight()
	r := ui.Rect{X: u.Bounds().W - width - 14, Y: top, W: width, H: 58 + asking + float32(len(p.Options))*optionHeight + footHeight}
	if !inMenu && !p.yesOrNo() { // below the results
		r.X, r.Y = (u.Bounds().W-width)/2, u.Bounds().H
	}
	r.Y = max(min(r.Y, u.Bounds().H-r.H-14), 0)
	u.Box(r, 7, ui.Glass, ui.Glass)
	u.Outline(r, 7, ui.Amber.Fade(0.6))
	r = r.Inset(12, 9)

	left, head := max(p.ends.Sub(f.Now), 0), r.CutTop(16)
	u.Label(head, "VOTE", ui.Text(ui.Tiny, ui.Amber).Bold())
	u.Label(head, fmt.Sprintf("%d s", (left+time.Second-1)/time.Second), ui.Text(ui.Tiny, ui.Dim).Right())
	u.Progress(r.CutTop(9).Inset(0, 3), float32(left)/float32(max(p.ends.Sub(p.began), 1)), ui.Amber)
	r.CutTop(4)
	u.Paragraph(&r, p.Question, question)
	r.CutTop(6)

	keys, label := &f.Settings.Keys, m.connection.player.KeyLabel
	voteKeys := []string{label(keys.VoteYes), label(keys.VoteNo)}
	for i, option := range p.Options {
		row, chosen := r.CutTop(optionHeight).Inset(0, 2), int(p.Chosen) == i+1
		u.Label(row.CutRight(26), strconv.Itoa(int(option.Votes)), ui.Text(ui.Normal, ui.Ink).Bold().Right())
		if inMenu {
			u.Disabled(!p.MayVote, func() {
				if u.Option(row, ui.Capitalised(option.Text), chosen) {
					m.castVote(i)
				}
			})
			continue
		}
		style := ui.Text(ui.Small+2, ui.Ink)
		if chosen {
			u.Sweep(row, ui.Cyan.Fade(0.28), ui.Cyan.Fade(0))
			style = ui.Text(style.Size, ui.Cyan).Bold()
		}
		if row.CutLeft(6); p.MayVote && p.yesOrNo() && i < len(voteKeys) {
			u.Keycap(&row, voteKeys[i])
		}
		u.Label(row, ui.Capitalised(option.Text), style)
	}

	foot, small := r.CutBottom(footHeight), ui.Text(ui.Small-1, ui.Dim)
	switch {
	case !p.MayVote:
		u.Label(foot, "You have no say in this vote.", small)
	case p.yesOrNo():
		u.Label(foot, fmt.Sprintf("Passes with %s for yes.", ui.Counted(int(p.Needed), "vote")), small)
	case inMenu:
		u.Label(foot, "The most votes win.", small)
	default:
		u.Hints(foot, ui.Hint{Key: voteKeys[0], Does: "Up"}, ui.Hint{Key: voteKeys[1], Does: "Down"})
	}
}
