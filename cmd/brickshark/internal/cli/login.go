package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// What the commands that log in to a user's own server have in common.
const (
	ConsentFlag      = "i-know-this-is-not-a-sandbox"
	PasswordVariable = "BRICKSHARK_PASSWORD"
)

// AskPassword prompts on the terminal, for when PasswordVariable is not set.
func AskPassword(command *cobra.Command, account string) (string, error) {
	if terminal := int(os.Stdin.Fd()); term.IsTerminal(terminal) {
		command.PrintErrf("Password of %q: ", account)
		typed, err := term.ReadPassword(terminal)
		command.PrintErrln()
		if err != nil || len(typed) > 0 {
			return string(typed), err
		}
	}
	return "", fmt.Errorf("there is no password for %q: set %s, or run this in a terminal", account, PasswordVariable)
}
