package bot

import "fmt"

// Skill is how well a bot plays.
type Skill uint8

// The levels of skill.
const (
	Easy Skill = iota
	Normal
	Hard

	SkillCount
)

// String returns the name that settings and the command line use.
func (s Skill) String() string {
	if s >= SkillCount {
		return fmt.Sprintf("skill %d", uint8(s))
	}
	return [...]string{"easy", "normal", "hard"}[s]
}

// ParseSkill is the reverse of Skill.String.
func ParseSkill(name string) (Skill, error) {
	for s := range SkillCount {
		if s.String() == name {
			return s, nil
		}
	}
	return 0, fmt.Errorf("there is no skill %q: choose %s, %s or %s", name, Easy, Normal, Hard)
}
