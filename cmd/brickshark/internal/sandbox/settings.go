package sandbox

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

type settings = map[string]string

const (
	sharedINI  = "sharedconfig.ini"
	maxINISize = 1 << 20
)

// gameplay lists, by file, the only keys that are taken over from the server folder, with the values that stock ships.
// None names a path, an address or a secret. Stock's help and mismatch texts are left empty.
var gameplay = map[string]settings{
	sharedINI: pairs(`max_clients=999 maximum_outgoing_bandwidth=0 maximum_mtu_size=1228 client_net_version=171022
		default_team_loot=0 version_major=1 version_current=10 version_minor=64
		event_1=Talk_Like_A_Pirate event_2 event_3 event_4 event_5 event_6 event_7 event_8
		mute_restrict_mail=1 mute_restrict_trade=1 mute_auto_reject_names=1`),
	"masterconfig.ini": {},
	"authconfig.ini":   pairs(`rewardcodes=4,30`),
	"chatconfig.ini":   pairs(`max_number_of_best_friends=5 max_number_of_friends=50 max_ignores=32`),
	"worldconfig.ini": pairs(`source=https://github.com/DarkflameUniverse/DarkflameServer
		phys_spatial_partitioning=1 phys_sp_tilesize=102 phys_sp_tilecount=24
		disable_chat=0 disable_extra_backpack=0 disable_anti_speedhack=0 disable_drops=0 solo_racing=0
		classic_survival_scoring=0 pets_take_imagination=1 allow_nameplate_off=0 allow_players_to_skip_cinematics=0
		auto_reject_empty_properties=0 cdclient_mismatch_title cdclient_mismatch_message
		hardcore_mode=0 hardcore_dropinventory_on_death=1 hardcore_uscore_enemies_multiplier=2
		hardcore_lose_uscore_on_death_percent=10 hardcore_excluded_item_drops=6086,7044 hardcore_uscore_reduction
		hardcore_uscore_reduced_worlds hardcore_uscore_reduced_lots hardcore_uscore_excluded_enemies
		hardcore_disabled_worlds hardcore_coin_keep
		help_0_summary help_1_summary help_2_summary help_3_summary help_4_summary
		help_0_description help_1_description help_2_description help_3_description help_4_description`),
}

func pairs(text string) settings {
	values := settings{}
	for _, pair := range strings.Fields(text) {
		key, value, _ := strings.Cut(pair, "=")
		values[key] = value
	}
	return values
}

// guards are the settings that hold for every program, whatever the server folder says.
func guards(o *Options) settings {
	values := pairs(`database_type=sqlite external_ip=127.0.0.1 master_ip=127.0.0.1
		prestart_servers=1 skip_account_creation=1 dont_use_keys=1 check_fdb=0 log_to_console=1 log_debug_statements=1
		dont_generate_dcf=1 web_server_enabled=0 dump_folder save_lxfmls=0`)
	// Stock ignores these; its capture branch does not.
	maps.Copy(values, pairs(`replay_sandbox=1 bind_ip=127.0.0.1 enable_dashboard=0 enable_ugc_server=0`))
	maps.Copy(values, settings{
		"sqlite_database_path": databaseFile,
		"client_location":      o.Client,
		"master_password":      rand.Text(),
		"master_server_port":   strconv.Itoa(o.Port),
		"auth_server_port":     strconv.Itoa(o.Port + authOffset),
		"chat_server_port":     strconv.Itoa(o.Port + chatOffset),
		"world_port_start":     strconv.Itoa(o.Port + worldsOffset),
	})
	return values
}

// writeSettings puts the guards in the shared file and gameplay in each program's own, then reads all back.
func writeSettings(dir string, o *Options) error {
	guarded := guards(o)
	if err := writeINI(filepath.Join(dir, sharedINI), guarded); err != nil {
		return err
	}
	for name := range gameplay {
		if name == sharedINI {
			continue
		}
		values, err := gameplayOf(o.ServerDir, name)
		if err != nil {
			return err
		}
		if err := writeINI(filepath.Join(dir, name), values); err != nil {
			return err
		}
		maps.Copy(values, guarded)
		if err := readBack(dir, name, values); err != nil {
			return err
		}
	}
	return nil
}

// gameplayOf returns the gameplay settings of the program whose own file is name. If the server folder has that file,
// a key that it leaves unset stays unset, so that the program plays as it does there.
func gameplayOf(serverDir, name string) (settings, error) {
	own, err := readUsersINI(filepath.Join(serverDir, name))
	if err != nil {
		return nil, err
	}
	users, err := readUsersINI(filepath.Join(serverDir, sharedINI))
	if err != nil {
		return nil, err
	}
	maps.Copy(users, own)

	values := maps.Clone(gameplay[sharedINI])
	maps.Copy(values, gameplay[name])
	for key := range values {
		if value, set := users[key]; set {
			values[key] = value
		} else if len(own) > 0 {
			delete(values, key)
		}
	}
	values["disable_vanity"] = "1"
	if users["disable_vanity"] == "0" && exists(serverDir, "vanity", "root.xml") {
		values["disable_vanity"] = "0"
	}
	return values, nil
}

func writeINI(path string, values settings) error {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if strings.ContainsAny(values[key], "\r\n\x00") {
			return fmt.Errorf("the setting %s cannot hold a line end or a zero byte: %q", key, values[key])
		}
		text.WriteString(key + "=" + values[key] + "\n")
	}
	return os.WriteFile(path, []byte(text.String()), 0o600)
}

// readBack checks that a program, which reads its own file and then the shared one, will see exactly want.
func readBack(dir, name string, want settings) error {
	got := settings{}
	for _, file := range []string{name, sharedINI} {
		text, err := os.ReadFile(filepath.Join(dir, file))
		if err != nil {
			return err
		}
		parseINI(got, string(text))
	}
	if !maps.Equal(got, want) {
		return fmt.Errorf("%s and %s do not read back as they were written", name, sharedINI)
	}
	return nil
}

// parseINI adds to values by stock's rules: the first line for a key wins, and nothing is trimmed but a final CR.
func parseINI(values settings, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		key, value, found := strings.Cut(line, "=")
		if _, set := values[key]; found && !set && line[0] != '#' {
			values[key] = strings.TrimSuffix(value, "\r")
		}
	}
}

// readUsersINI reads a file that an editor may have given a byte order mark. A missing file is an empty one.
func readUsersINI(path string) (settings, error) {
	values := settings{}
	file, err := openRegular(path)
	if errors.Is(err, fs.ErrNotExist) {
		return values, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxINISize+1))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	if len(text) > maxINISize {
		return nil, fmt.Errorf("%s is larger than 1 MiB", path)
	}
	parseINI(values, string(text))
	return values, nil
}

// environment is all that the programs inherit. Stock lets a variable override any setting of the same name.
func environment(dir string) []string {
	variables := []string{"HOME=" + dir, "TMPDIR=" + dir}
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "TZ", "ASAN_OPTIONS", "UBSAN_OPTIONS"} {
		if value, set := os.LookupEnv(name); set {
			variables = append(variables, name+"="+value)
		}
	}
	return variables
}
