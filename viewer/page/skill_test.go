package page_test

import (
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/page"
)

// In two-players, Grumble Bot's area attack on OrrinVale.
const botAttack = 3732

func nodeCalled(nodes []*page.Node, name string) *page.Node {
	for _, node := range nodes {
		if node.Name == name {
			return node
		}
		if found := nodeCalled(node.Children, name); found != nil {
			return found
		}
	}
	return nil
}

func TestTheDetailHasASkillsTreeOnItsBits(t *testing.T) {
	detail := ask[page.Detail](twoPlayers(), "detail", `"index":%d`, botAttack)
	stream, target := nodeCalled(detail.Fields, "sBitStream"), nodeCalled(nodeCalled(detail.Fields, "AreaOfEffect").Children, "target")
	// The stream's length and the count of targets come first.
	if target.Start != stream.Start+64 || target.End != stream.Start+128 || target.Note != "OrrinVale" || detail.Problem != "" {
		t.Errorf("the target is %+v in %+v: %s", target, stream, detail.Problem)
	}
	if detail.Gist != "Grumble Bot hits OrrinVale for 1" {
		t.Errorf("the summary is %q", detail.Gist)
	}
}

func TestTheDetailSaysWhyASkillDoesNotRead(t *testing.T) {
	detail := ask[page.Detail](newTab(memoryStore{}).open(fixtures.Read("two-players.bundle")), "detail", `"index":%d`, botAttack)
	if !strings.Contains(detail.Problem, "CDServer.sqlite") {
		t.Errorf("without a database: %q", detail.Problem)
	}

	whole := twoPlayers()
	count := nodeCalled(ask[page.Detail](whole, "detail", `"index":%d`, botAttack).Fields, "targetCount")
	record := fixtures.Must(indextest.Run("two-players").At(botAttack))
	record.Data[count.Start/8+2] = 0xFF
	detail = ask[page.Detail](whole.open(bundletest.File(bundle.Metadata{}, []bundle.Record{record})), "detail", `"index":0`)
	if !strings.Contains(detail.Problem, "stopped at behavior 9103 (AreaOfEffect), bit 32 of the stream") || !nodeCalled(detail.Fields, "AreaOfEffect").Failed {
		t.Errorf("with a false count: %q", detail.Problem)
	}
}

func TestAClipReadsItsSkillsWithoutADatabase(t *testing.T) {
	receiver, _ := twoPlayers().sendClip(`"from":114,"to":115,"view":{"time":114}`)
	receiver.filter("skill.attacks.health == 1")
	if rows := ask[page.Rows](receiver, "rows", `"from":0,"count":9`).Rows; len(rows) == 0 || !strings.HasPrefix(rows[0].Gist, "Grumble Bot hits ") {
		t.Errorf("the rows are %+v", rows)
	}
}
