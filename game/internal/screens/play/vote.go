package play

import (
	"fmt"
	"strconv"
	"time"

	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
)

const noSay = "You have no say in this vote."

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
	if p.yesOrNo() {
		m.drawVote(f, false)
	} else {
		m.drawBallot(f)
	}
}

// drawVote draws the open vote at the side. In a menu, its options are buttons.
func (m *matchScreen) drawVote(f *window.Frame, inMenu bool) {
	const width, top, optionHeight, footHeight = 264, 190, 30, 22
	u, p := f.UI, &m.poll
	if !p.Open {
		return
	}
	question := ui.Text(ui.Normal, ui.White).Bold()
	asking := float32(len(u.Wrap(p.Question, width-24, question))) * question.LineHeight()
	r := ui.Rect{X: u.Bounds().W - width - 14, W: width, H: 58 + asking + float32(len(p.Options))*optionHeight + footHeight}
	r.Y = max(min(top, u.Bounds().H-r.H-14), 0)
	head := p.drawPanel(f, &r, 16)
	u.Label(head, "VOTE", ui.Text(ui.Tiny, ui.Amber).Bold())
	u.Paragraph(&r, p.Question, question)
	r.CutTop(6)

	keys, label := &f.Settings.Keys, m.connection.player.KeyLabel
	voteKeys := []string{label(keys.VoteYes), label(keys.VoteNo)}
	for i, option := range p.Options {
		row := r.CutTop(optionHeight).Inset(0, 2)
		switch {
		case inMenu:
			p.drawCount(u, &row, i)
			u.Disabled(!p.MayVote, func() {
				if u.Option(row, ui.Capitalised(option.Text), int(p.Chosen) == i+1) {
					m.castVote(i)
				}
			})
		case p.MayVote && i < len(voteKeys):
			p.drawOption(u, row, i, voteKeys[i])
		default:
			p.drawOption(u, row, i, "")
		}
	}

	foot, small := r.CutBottom(footHeight), ui.Text(ui.Small-1, ui.Dim)
	switch {
	case !p.MayVote:
		u.Label(foot, noSay, small)
	case p.yesOrNo():
		u.Label(foot, fmt.Sprintf("Passes with %s for yes.", ui.Counted(int(p.Needed), "vote")), small)
	default:
		u.Label(foot, "The most votes win.", small)
	}
}

// drawBallot draws a choice between maps as a strip below the match's results.
func (m *matchScreen) drawBallot(f *window.Frame) {
	const optionWidth, leastWidth = 230, 520
	u, p, area := f.UI, &m.poll, f.UI.Bounds().Inset(14, 12)
	r := area.CutBottom(hud.BallotHeight)
	r = r.Centred(min(max(optionWidth*float32(len(p.Options)), leastWidth), r.W), r.H)
	head := p.drawPanel(f, &r, 26)
	u.Span(&head, p.Question, ui.Text(ui.Normal, ui.White).Bold())
	if keys, label := &f.Settings.Keys, m.connection.player.KeyLabel; p.MayVote {
		u.Hints(head, ui.Hint{Key: label(keys.VoteYes), Does: "Previous"}, ui.Hint{Key: label(keys.VoteNo), Does: "Next"})
	} else {
		u.Label(head, noSay, ui.Text(ui.Small-1, ui.Dim).Centred())
	}
	for i := range p.Options {
		cell := r.Column(i, len(p.Options))
		u.Box(cell, 4, ui.White.Fade(0.12), ui.White.Fade(0.08))
		cell.CutRight(ui.Gap)
		p.drawOption(u, cell, i, "")
	}
}

// drawPanel draws a vote's box with the time left. It leaves in r the room below that, and returns the heading's.
func (p *poll) drawPanel(f *window.Frame, r *ui.Rect, headHeight float32) (head ui.Rect) {
	u, left := f.UI, max(p.ends.Sub(f.Now), 0)
	u.Box(*r, 7, ui.Glass, ui.Glass)
	u.Outline(*r, 7, ui.Amber.Fade(0.6))
	*r = r.Inset(12, 9)
	head = r.CutTop(headHeight)
	u.Label(head, fmt.Sprintf("%d s", (left+time.Second-1)/time.Second), ui.Text(ui.Tiny, ui.Dim).Right())
	u.Progress(r.CutTop(9).Inset(0, 3), float32(left)/float32(max(p.ends.Sub(p.began), 1)), ui.Amber)
	r.CutTop(4)
	return head
}

func (p *poll) drawCount(u *ui.UI, row *ui.Rect, option int) {
	u.Label(row.CutRight(26), strconv.Itoa(int(p.Options[option].Votes)), ui.Text(ui.Normal, ui.Ink).Bold().Right())
}

// drawOption draws an option with its count, and the key that chooses it if there is one.
func (p *poll) drawOption(u *ui.UI, row ui.Rect, option int, key string) {
	p.drawCount(u, &row, option)
	style := ui.Text(ui.Small+2, ui.Ink)
	if int(p.Chosen) == option+1 {
		u.Sweep(row, ui.Cyan.Fade(0.28), ui.Cyan.Fade(0))
		style = ui.Text(style.Size, ui.Cyan).Bold()
	}
	if row.CutLeft(6); key != "" {
		u.Keycap(&row, key)
	}
	u.Label(row, ui.Capitalised(p.Options[option].Text), style)
}
