package writecmd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"brickshark/bundle"
	"brickshark/bundle/estimated"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/viewer/capturefile"
)

func importLiveCommand() *cobra.Command {
	var force cli.ForceFlag
	var estimate bool
	command := &cobra.Command{
		Use:   "import-live FOLDER OUT",
		Short: "Convert captures of the original game into bundles",
		Long: "Convert captures of the original game into portable bundles, written into the folder OUT.\n" +
			"Each folder below FOLDER that holds *_traffic.zip files becomes one bundle. FOLDER may also be one zip.\n" +
			"Passwords and keys are removed; names and chat are not. The zips have no times, so packets are put a millisecond apart\n" +
			"unless --estimate-times is given.",
		Example: "  brickshark import-live captures bundles\n  brickshark import-live world_traffic.zip . --estimate-times",
		Args:    cli.Arguments(2),
		RunE: func(command *cobra.Command, args []string) error {
			return importLive(command, args[0], args[1], liveimport.Times(estimate), force)
		},
	}
	command.Flags().BoolVar(&estimate, "estimate-times", false, "estimate the times from movement and the packets' clocks, as the page does")
	force.AddTo(command)
	return command
}

func importLive(command *cobra.Command, root, out string, times liveimport.Times, force cli.ForceFlag) error {
	if err := cli.RefuseStandardInput(root); err != nil {
		return err
	}
	scenarios, err := liveimport.Find(root, func(err error) { cli.Warn(command, root, []string{err.Error()}) })
	if err != nil {
		return err
	}
	if len(scenarios) == 0 {
		return fmt.Errorf("%s: no file in or below it is named *_traffic.zip", root)
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	for _, scenario := range scenarios {
		if err := force.CheckBundleOutput(filepath.Join(out, scenario.Output), isLiveImport, scenario.Paths...); err != nil {
			return err
		}
	}
	written, unread := 0, 0
	for _, scenario := range scenarios {
		result, err := importScenario(command, scenario, times, filepath.Join(out, scenario.Output))
		if errors.Is(err, format.ErrNoZip) {
			continue
		} else if err != nil {
			return err
		}
		written++
		unread += result.Unread
		fmt.Fprintf(command.OutOrStdout(), "%s: %d zip(s), %d packets, %d skipped, %d character(s)\n",
			scenario.Output, result.Zips, result.Packets, result.Skipped, result.Characters)
	}
	fmt.Fprintf(command.OutOrStdout(), "%d bundle(s) in %s\n", written, out)
	if written == 0 {
		return format.ErrNoZip
	}
	if times == liveimport.Estimated {
		cli.Warn(command, out, []string{estimated.Notice})
	} else {
		cli.Warn(command, out, []string{cli.InventedTimes})
	}
	cli.Warn(command, out, []string{liveimport.WhatRemains(unread)})
	return nil
}

func importScenario(command *cobra.Command, scenario liveimport.Scenario, times liveimport.Times, target string) (result liveimport.Result, err error) {
	var zips []format.TrafficZip
	for _, path := range scenario.Paths {
		file, info, err := capturefile.OpenRegular(path)
		if err != nil {
			command.PrintErrln("brickshark:", err)
			continue
		}
		defer file.Close()
		zips = append(zips, format.TrafficZip{Name: filepath.Base(path), File: file, Size: info.Size()})
	}
	err = cli.WriteFile(target, func(out io.Writer) error {
		result, err = liveimport.ImportWith(out, scenario.Name, zips, times)
		return err
	})
	for _, problem := range result.Problems {
		cli.Warn(command, filepath.Join(filepath.Dir(scenario.Paths[0]), problem.Zip), []string{problem.Reason})
	}
	return result, err
}

// isLiveImport recognises what import-live writes, which is portable from the start.
func isLiveImport(m bundle.Metadata) bool {
	return m["origin"] == bundle.OriginLive && !isAnonymised(m)
}
