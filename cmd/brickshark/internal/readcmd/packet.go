package readcmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/all"
	"brickshark/viewer/game/all/importers"
	"brickshark/viewer/hextext"
	"brickshark/viewer/index"
	"brickshark/viewer/onepacket"
	"brickshark/viewer/search"
)

type packetOptions struct {
	cli.Input
	toServer, toClient, json bool
	as                       string
}

func packetCommand() *cobra.Command {
	var o packetOptions
	command := &cobra.Command{
		Use:   "packet PACKET [PACKET]",
		Short: "Decode one packet, or compare two field by field",
		Long: "Decode one packet, or compare two field by field; the exit status is 3 if they differ.\n" +
			"A PACKET is hex in one argument, - for hex on standard input, or BUNDLE:INDEX as search prints it.\n" +
			"Hex may be bare, a C array, an escaped string, or a dump of Wireshark, xxd or hexdump -C.\n" +
			"Passwords and keys are never printed.",
		Example: "  brickshark packet '53 04 00 13 00 00 00 00 e8 03 01 00 00 00 00 00'\n" +
			"  xxd packet.bin | brickshark packet -\n" +
			"  brickshark packet live.bundle:120 mine.bundle:87 --cdserver CDServer.sqlite",
		Args: cli.Explained(func(_ *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return errors.New("give one packet or two, and put quotes around hex that has spaces")
			}
			if len(args) == 2 && (args[0] == "-" && args[1] == "-" || o.as != "") {
				return errors.New("with two packets, only one can be -, and --as does not apply")
			}
			return nil
		}),
		RunE: o.show,
	}
	command.Flags().BoolVar(&o.toServer, "to-server", false, "read hex as sent to the server (default: whichever way reads)")
	command.Flags().BoolVar(&o.toClient, "to-client", false, "read hex as sent by the server")
	command.Flags().BoolVar(&o.json, "json", false, "print JSON")
	command.Flags().StringVar(&o.as, "as", "", "print the packet in a `FORMAT`: hex, c or json; secrets become zeros")
	command.MarkFlagsMutuallyExclusive("to-server", "to-client")
	command.MarkFlagsMutuallyExclusive("json", "as")
	o.AddDatabaseFlag(command)
	return command
}

func (o *packetOptions) show(command *cobra.Command, args []string) error {
	open, err := o.Opener(command)
	if err != nil {
		return err
	}
	packets := make([]*onepacket.Packet, len(args))
	for n, argument := range args {
		packets[n], err = o.read(command, argument, open)
		if err != nil {
			return fmt.Errorf("the %spacket: %w", [][]string{{""}, {"first ", "second "}}[len(args)-1][n], err)
		}
	}
	out := command.OutOrStdout()
	if len(packets) == 2 {
		return o.compare(out, packets[0], packets[1])
	}
	if o.json || o.as != "" {
		text, err := packets[0].Copy(strings.ToLower(cmp.Or(o.as, "json")), nil)
		if err == nil {
			_, err = fmt.Fprintln(out, strings.TrimSpace(text))
		}
		return err
	}
	columns := cli.NewTable(out, 0)
	fmt.Fprintln(columns, headline(packets[0]))
	for _, value := range packets[0].Values() {
		fmt.Fprintf(columns, "  %s\t%s\n", cli.Printable(value.Path), diff.JSON(value.Data))
	}
	if tree := packets[0].Skill(); tree != nil {
		fmt.Fprintln(columns)
		printSkill(columns, tree, tree.Start, "")
	}
	err = columns.Flush()
	if problem := packets[0].SkillProblem; problem != "" {
		command.PrintErrln("brickshark:", problem)
	}
	return err
}

// printSkill counts bits from the stream's start, as a skill's JSON and its problems do.
func printSkill(out io.Writer, field *wire.Field, streamStart int, indent string) {
	var bits, value string
	if first, last := field.Start-streamStart, field.End-streamStart-1; first < last {
		bits = fmt.Sprintf("bits %d-%d", first, last)
	} else if first == last {
		bits = fmt.Sprint("bit ", first)
	}
	if field.Value != nil {
		value = diff.JSON(field.Value)
	}
	fmt.Fprintf(out, "%s%s\t%s\t%s\n", indent, field.Name, bits, strings.TrimSpace(value+" "+cli.Printable(field.Label)))
	for _, child := range field.Children {
		printSkill(out, child, streamStart, indent+"  ")
	}
}

func (o *packetOptions) read(command *cobra.Command, argument string, open onepacket.Opener) (*onepacket.Packet, error) {
	if colon := strings.LastIndex(argument, ":"); colon > 0 && !strings.Contains(argument, "\n") {
		path := argument[:colon]
		i, notNumber := strconv.Atoi(argument[colon+1:])
		// "53:04:00" is hex, unless a file is called "53:04".
		if _, missing := os.Stat(path); notNumber == nil && (missing == nil || strings.ContainsAny(path, `./\`)) {
			return o.takeFrom(command, path, i, open)
		}
	}
	if argument == "-" {
		text, err := io.ReadAll(io.LimitReader(command.InOrStdin(), hextext.MaxText+1))
		if err != nil {
			return nil, err
		}
		argument = string(text)
	} else if _, missing := os.Stat(argument); missing == nil && strings.ContainsAny(argument, `./\`) {
		return nil, fmt.Errorf("%s is a file: add :INDEX for a bundle's packet, or give - and send hex to standard input", argument)
	}
	way := onepacket.Guess
	if o.toServer {
		way = onepacket.ToServer
	} else if o.toClient {
		way = onepacket.ToClient
	}
	x, err := onepacket.Paste(all.Games, argument, way, open)
	if err != nil {
		return nil, err
	}
	return onepacket.TakePasted(x)
}

func (o *packetOptions) takeFrom(command *cobra.Command, path string, i int, open onepacket.Opener) (taken *onepacket.Packet, err error) {
	err = search.At(path).Use(importers.Converter(o.Keys()...), open, func(x *index.Index, notices []string) error {
		cli.Warn(command, path, notices)
		taken, err = onepacket.Take(x, i)
		return err
	})
	return taken, err
}

func headline(s *onepacket.Packet) string {
	way := "from the server"
	if s.ToServer {
		way = "to the server"
	}
	return strings.TrimSpace(fmt.Sprintf("%s, %s, %d bytes, %s. %s", s.Name, way, len(s.Data), s.Status, s.Problem))
}

func (o *packetOptions) compare(out io.Writer, a, b *onepacket.Packet) (err error) {
	found := onepacket.Compare(a, b)
	if o.json {
		fields := []map[string]string{}
		for _, f := range found.Fields {
			fields = append(fields, map[string]string{"path": f.Path, "a": f.Recorded, "b": f.Replayed})
		}
		err = cli.PrintJSON(out, map[string]any{
			"version": 1, "a": a.Name, "b": b.Name, "differing": fields, "same": found.Same, "firstByte": found.FirstByte,
			"equal": found.Equal(), "differingSecrets": append([]string{}, found.Secrets...),
		}, "")
	} else {
		columns := cli.NewTable(out, 0)
		fmt.Fprintf(columns, "A: %s\nB: %s\n", headline(a), headline(b))
		for _, f := range found.Fields {
			fmt.Fprintf(columns, "  %s\t%s\t%s\n", cli.Printable(f.Path), cmp.Or(f.Recorded, "absent"), cmp.Or(f.Replayed, "absent"))
		}
		fmt.Fprintln(columns, found)
		err = columns.Flush()
	}
	if err == nil && !found.Equal() {
		return cli.Exit(cli.ExitDiffers, errors.New("the packets differ"))
	}
	return err
}
