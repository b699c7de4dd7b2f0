package readcmd

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/objects"
)

func objectsCommand() *cobra.Command {
	var in cli.Input
	var idText, search string
	var at cli.OffsetFlag
	var asJSON bool
	command := &cobra.Command{
		Use:   "objects BUNDLE",
		Short: "List the objects, or print one object's state at a time",
		Example: "  brickshark objects capture.bundle --cdserver CDServer.sqlite --search enemy\n" +
			"  brickshark objects capture.bundle --cdserver CDServer.sqlite --id 288300748454049505 --at 1:30",
		Args: cli.Arguments(1),
		PreRunE: func(command *cobra.Command, _ []string) error {
			if at.Given && idText == "" {
				return cli.UsageError(command, errors.New("--at needs --id"))
			}
			return nil
		},
		RunE: in.Run(func(command *cobra.Command, x *index.Index) error {
			out := command.OutOrStdout()
			if idText == "" {
				return listObjects(out, x, search, asJSON)
			}
			id, err := strconv.ParseInt(strings.TrimSpace(idText), 10, 64)
			if err != nil {
				return fmt.Errorf("--id takes an object's decimal ID, not %q; --search finds one by name", idText)
			}
			time := x.End()
			if at.Given {
				time = x.Start() + at.Microseconds()
			}
			state, err := objectStateAt(x, id, time)
			if err != nil {
				return err
			}
			if x.LacksDatabase() {
				command.PrintErrln("brickshark: without --cdserver the components are not read")
			}
			if asJSON {
				return cli.PrintJSON(out, state, "  ")
			}
			return state.print(out, x)
		}),
	}
	command.Flags().StringVar(&search, "search", "", "list only objects with these `WORDS` in their name, kind or world, or as their ID or their template's number (the LOT in LEGO Universe)")
	command.Flags().StringVar(&idText, "id", "", "print the state of the object with this `ID`")
	command.Flags().Var(&at, "at", "the moment of that state, such as 90 or 1:30 (default: the end)")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	command.MarkFlagsMutuallyExclusive("search", "id")
	in.AddNameFlags(command)
	return command
}

func listObjects(out io.Writer, x *index.Index, search string, asJSON bool) error {
	found := objects.Search(x, search)
	list := make([]objects.Object, len(found))
	for i, actor := range found {
		list[i] = objects.Describe(x, actor)
	}
	if asJSON {
		return cli.PrintJSON(out, map[string]any{"objects": list}, "  ")
	}
	table := objectTable(out, x, list...)
	return table.Flush()
}

func objectTable(out io.Writer, x *index.Index, list ...objects.Object) *cli.Table {
	table := cli.NewTable(out, 0)
	fmt.Fprintf(table, "ID\t%s\tKIND\tNAME\tWORLD\tIN VIEW\n", strings.ToUpper(x.Game().Terms().Template))
	for _, o := range list {
		spans := make([]string, len(o.Lifetime))
		for i, span := range o.Lifetime {
			spans[i] = fmt.Sprintf("%.3f-", span.From)
			if span.To != nil {
				spans[i] += fmt.Sprintf("%.3f", *span.To)
			}
		}
		class := cmp.Or(o.Class, strconv.Itoa(int(o.Template)))
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\n", o.ID, class, o.Kind, tableCell(o.Name), tableCell(o.World), strings.Join(spans, " "))
	}
	return table
}

// tableCell keeps a capture's text from breaking a table or steering the terminal.
func tableCell(text string) string {
	quoted := strconv.QuoteToGraphic(text)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
}

type objectState struct {
	objects.Object
	T       float64      `json:"seconds"`
	Present bool         `json:"present"`
	State   []stateValue `json:"state"`
	Claimed []stateValue `json:"claimed"`
	Packets []int32      `json:"packets"`
	Unread  int          `json:"unread"`
}

type stateValue struct {
	Group  string          `json:"group"`
	Name   string          `json:"name"`
	Value  json.RawMessage `json:"value"`
	Record int32           `json:"i"`
	T      float64         `json:"seconds"`
}

func objectStateAt(x *index.Index, id, time int64) (*objectState, error) {
	actor := objects.Find(x, id, time)
	if actor == nil {
		return nil, fmt.Errorf("no object of this capture has the ID %d", id)
	}
	history, err := objects.Read(x, actor)
	state := &objectState{
		Object: objects.Describe(x, actor), T: x.Seconds(time), Present: objects.Present(actor, time),
		State: []stateValue{}, Claimed: []stateValue{}, Packets: history.Packets, Unread: history.Unread,
	}
	for _, v := range history.Values {
		list := &state.State
		if v.Group == game.Claimed {
			list = &state.Claimed
		}
		if change, has := v.At(objects.After(time)); has {
			*list = append(*list, stateValue{v.Group, v.Name, change.AppendJSON(nil), change.Record, x.Seconds(change.Time)})
		}
	}
	return state, err
}

func (s *objectState) print(out io.Writer, x *index.Index) error {
	table, presence := objectTable(out, x, s.Object), "not in view"
	if s.Present {
		presence = "in view"
	}
	fmt.Fprintf(table, "\nAt %.3f it is %s. %d packets are about it; %d did not read exactly.\n\n", s.T, presence, len(s.Packets), s.Unread)
	fmt.Fprintln(table, "RECORD\tTIME\tFIELD\tVALUE")
	for _, v := range append(s.State, s.Claimed...) {
		fmt.Fprintf(table, "%d\t%.3f\t%s.%s\t%s\n", v.Record, v.T, v.Group, tableCell(v.Name), v.Value)
	}
	return table.Flush()
}
