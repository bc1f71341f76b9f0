package msggen

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var conditionSyntax = regexp.MustCompile(`^(!?)\s*([^\s!=<>]+)\s*(?:(==|!=|<=|>=|<|>|=)\s*(.+))?$`)

// resolveConditions translates a block's tests into Go. A test may read only the fields in sent: those that
// are certain to be on the wire before it, so that both ends take the same branch.
func resolveConditions(b block, owner *decl, sent []*field) error {
	for _, n := range b {
		if n.field != nil {
			sent = append(sent, n.field)
			continue
		}
		var err error
		if n.branch.condition, err = condition(n.branch.test, owner, sent); err != nil {
			return n.branch.errorf("%w", err)
		}
		for _, body := range []block{n.branch.then, n.branch.otherwise} {
			if err := resolveConditions(body, owner, sent); err != nil {
				return err
			}
		}
	}
	return nil
}

func condition(test string, owner *decl, sent []*field) (string, error) {
	match := conditionSyntax.FindStringSubmatch(test)
	if match == nil || match[1] != "" && match[3] != "" {
		return "", errors.New("a condition reads if:Flag, if:!Flag or if:Field==constant")
	}
	not, name, operator := match[1], exported(match[2]), match[3]
	hasName := func(f *field) bool { return f.name == name }
	at := slices.IndexFunc(sent, hasName)
	if at < 0 && slices.ContainsFunc(owner.fields, hasName) {
		return "", fmt.Errorf("%s must come before this condition, and outside any other condition's body", name)
	}
	if at < 0 {
		return "", fmt.Errorf("%s has no field %q", owner.name, match[2])
	}
	t := sent[at].typ
	if operator == "" {
		if t != (boolType{}) {
			return "", fmt.Errorf("%s is not a bool; compare it with a constant", name)
		}
		return not + "m." + name, nil
	}
	if operator == "=" {
		operator = "=="
	}
	constants := strings.Split(match[4], "|")
	joint, isEquality := map[string]string{"==": " || ", "!=": " && "}[operator]
	if !isEquality && (len(constants) > 1 || t == boolType{}) {
		return "", fmt.Errorf("%s takes one number or enum value", operator)
	}
	if len(constants) > maxMembers {
		return "", fmt.Errorf("a condition is over the limit of %d constants", maxMembers)
	}
	var terms []string
	for _, text := range constants {
		value, err := constant(t, strings.TrimSpace(text))
		if err != nil {
			return "", fmt.Errorf("cannot compare %s: %w", name, err)
		}
		if term := fmt.Sprintf("m.%s %s %s", name, operator, value); !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return strings.Join(terms, joint), nil
}

// constant returns the Go for a value of a type.
func constant(t fieldType, text string) (string, error) {
	switch t := t.(type) {
	case boolType:
		if text != "true" && text != "false" {
			return "", fmt.Errorf("%q is neither true nor false", text)
		}
		return text, nil
	case varintType:
		return constant(t.values, text)
	case intType:
		n, ok := parseInt(text)
		if !ok || !t.holds(n) {
			return "", fmt.Errorf("%q is not a whole number in %s", text, t.wire())
		}
		return n.String(), nil
	case enumType:
		if !slices.ContainsFunc(t.values, func(v enumValue) bool { return v.name == exported(text) }) {
			return "", fmt.Errorf("enum %s has no value %q", t.name, text)
		}
		return t.goName + exported(text), nil
	}
	return "", errors.New("only a bool, an integer or an enum can be tested")
}
