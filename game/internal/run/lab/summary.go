package lab

import (
	"cmp"
	"fmt"
	"slices"

	"hypersomnia/game/internal/net/client"
)

// A jump below noticeable goes unseen, since it is eased in. A player below scarce was mostly not in the match.
const noticeable, scarce = 0.25, 0.5

// summarise names what disturbed play most. Being thrown about oneself is worse than seeing others jump.
func summarise(clients []ClientReport) string {
	if len(clients) == 0 {
		return "There were no clients."
	}
	worst := func(by func(*ClientReport) float64) (index int, c *ClientReport) {
		for i := range clients {
			if by(&clients[i]) > by(&clients[index]) {
				index = i
			}
		}
		return index, &clients[index]
	}
	if index, c := worst(func(c *ClientReport) float64 { return -float64(c.Joins) }); c.Joins == 0 {
		return fmt.Sprintf("Client %d never joined.", index)
	}
	if index, c := worst(func(c *ClientReport) float64 { return -c.PlayedShare }); c.PlayedShare < scarce {
		return fmt.Sprintf("Client %d hardly played: the server had its input in time for %.0f%% of the run. It took %.1f s to join, and its longest silence was %.1f s.",
			index, 100*c.PlayedShare, float64(c.JoinMS)/1000, seconds(c.LongestSilenceTicks))
	}
	index, c := worst(func(c *ClientReport) float64 { return c.OwnCorrectionMax })
	if c.OwnCorrectionMax >= noticeable {
		b := mostToBlame(c, func(b client.Blame) client.Jumps { return b.Own })
		return fmt.Sprintf("Client %d rubber-banded by up to %.2f m, the furthest through %s: %d of its %d inputs were late, and its longest silence was %d ticks.",
			index, c.OwnCorrectionMax, b.Cause, c.LateInputs, c.Inputs, c.LongestSilenceTicks)
	}
	if index, c = worst(func(c *ClientReport) float64 { return c.RemoteCorrectionMax }); c.RemoteCorrectionMax >= noticeable {
		b := mostToBlame(c, func(b client.Blame) client.Jumps { return b.Remote })
		return fmt.Sprintf("Nobody rubber-banded, but client %d saw others jump by up to %.2f m, the furthest through %s, in rollbacks of up to %d ticks.",
			index, c.RemoteCorrectionMax, b.Cause, c.MaxRollbackTicks)
	}
	return fmt.Sprintf("Nothing jumped by as much as %v m on any screen.", noticeable)
}

// mostToBlame returns the cause of the largest jump.
func mostToBlame(c *ClientReport, of func(client.Blame) client.Jumps) client.Blame {
	return slices.MaxFunc(c.Causes, func(a, b client.Blame) int { return cmp.Compare(of(a).Most, of(b).Most) })
}
