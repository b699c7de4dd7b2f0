package stream

import "fmt"

// releases has the protocol numbers of the versions that are met most.
var releases = map[int32]string{
	4: "1.7.2 to 1.7.5", 5: "1.7.6 to 1.7.10", 107: "1.9", 108: "1.9.1", 109: "1.9.2", 110: "1.9.3 or 1.9.4", 210: "1.10 to 1.10.2", 315: "1.11",
	316: "1.11.1 or 1.11.2", 335: "1.12", 338: "1.12.1", 340: "1.12.2", 393: "1.13", 401: "1.13.1", 404: "1.13.2", 477: "1.14",
	498: "1.14.4", 573: "1.15", 578: "1.15.2", 735: "1.16", 736: "1.16.1", 751: "1.16.2", 754: "1.16.4 or 1.16.5", 755: "1.17",
	756: "1.17.1", 757: "1.18 or 1.18.1", 758: "1.18.2", 759: "1.19", 760: "1.19.1 or 1.19.2", 761: "1.19.3", 762: "1.19.4",
	763: "1.20 or 1.20.1", 764: "1.20.2", 765: "1.20.3 or 1.20.4", 766: "1.20.5 or 1.20.6", 767: "1.21 or 1.21.1",
	768: "1.21.2 or 1.21.3", 769: "1.21.4", 770: "1.21.5", 771: "1.21.6", 772: "1.21.7 or 1.21.8",
	773: "1.21.9 or 1.21.10", 774: "1.21.11",
}

// VersionName is such as "protocol 340 (Minecraft 1.12.2)".
func VersionName(protocol int32) string {
	if release, known := releases[protocol]; known {
		return fmt.Sprintf("protocol %d (Minecraft %s)", protocol, release)
	}
	return fmt.Sprintf("protocol %d", protocol)
}
