// Writes invented.erpl and invented.mcpr with Java's own streams, so that the readers are checked against another
// program's encodings. The players are invented. Run: java Replays.java

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.zip.*;

public class Replays {
    static final long START = 1700000000000L;
    static final UUID MOSS = UUID.fromString("0f1e2d3c-4b5a-3978-8796-a5b4c3d2e1f0");
    static final UUID FERN = UUID.fromString("f0e1d2c3-b4a5-3687-b869-5a4b3c2d1e0f");
    static final String SERVER = "net.minecraft.server.v1_8_R3.";

    interface Fields { void write(DataOutputStream out) throws IOException; }

    static byte[] bytes(Fields fields) throws IOException {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        fields.write(new DataOutputStream(buffer));
        return buffer.toByteArray();
    }

    static void sized(DataOutputStream out, Fields fields) throws IOException {
        byte[] data = bytes(fields);
        out.writeInt(data.length);
        out.write(data);
    }

    static void uuid(DataOutputStream out, UUID id) throws IOException {
        out.writeLong(id.getMostSignificantBits());
        out.writeLong(id.getLeastSignificantBits());
    }

    // The protocol's string, below 128 bytes.
    static void string(DataOutputStream out, String text) throws IOException {
        byte[] data = text.getBytes(StandardCharsets.UTF_8);
        out.writeByte(data.length);
        out.write(data);
    }

    static void place(DataOutputStream out, double x, double y, double z) throws IOException {
        out.writeDouble(x); out.writeDouble(y); out.writeDouble(z);
        out.writeFloat(-90); out.writeFloat(12.5f);
    }

    static void frame(DataOutputStream out, long tick, long milliseconds, int packets) throws IOException {
        out.writeLong(tick); out.writeLong(START + milliseconds); out.writeInt(packets);
    }

    static void packet(DataOutputStream out, String name, String direction, UUID player, Fields body) throws IOException {
        out.writeUTF(name); out.writeUTF(direction); uuid(out, player); sized(out, body);
    }

    static void erpl(DataOutputStream out) throws IOException {
        out.writeBytes("ECHO"); out.writeInt(1); out.writeLong(START); out.writeInt(2);

        uuid(out, MOSS); out.writeUTF("Moss_Lantern"); out.writeInt(41);
        out.writeUTF("a\u0000\u00e9\ud83d\ude00"); place(out, 8.5, 64.5, -3.25); out.writeDouble(17.5);
        out.writeInt(2); out.writeBoolean(false); out.writeBoolean(true); sized(out, o -> o.writeBytes("opaque"));
        out.writeInt(1); out.writeBoolean(false);
        out.writeUTF("aW52ZW50ZWQ="); out.writeUTF("c2lnbmVk");

        uuid(out, FERN); out.writeUTF("FernKettle"); out.writeInt(42);
        out.writeUTF("world_nether"); place(out, 1, 32, 1); out.writeDouble(20);
        out.writeInt(0); out.writeInt(0); out.writeUTF(""); out.writeUTF("");

        out.writeInt(3);
        frame(out, 0, 0, 2);
        packet(out, SERVER + "PacketPlayInFlying$PacketPlayInPositionLook", "IN", MOSS, o -> { place(o, 9, 64.5, -3); o.writeBoolean(true); });
        packet(out, "PacketPlayInChat", "IN", FERN, o -> string(o, "warm down here"));
        frame(out, 1, 50, 0);
        frame(out, 2, 130, 4);
        packet(out, SERVER + "PacketPlayOutUpdateHealth", "OUT", MOSS, o -> { o.writeFloat(15); o.writeByte(20); o.writeFloat(5); });
        packet(out, "PacketPlayInArmAnimation", "IN", MOSS, o -> {});
        packet(out, "org.example.PacketOfAPlugin", "OUT", FERN, o -> o.writeInt(0xCAFE));
        packet(out, "PacketPlayInLook", "IN", FERN, o -> o.writeShort(1));
    }

    static void timed(DataOutputStream out, int milliseconds, Fields packet) throws IOException {
        out.writeInt(milliseconds); sized(out, packet);
    }

    static void mcpr(ZipOutputStream zip) throws IOException {
        DataOutputStream out = new DataOutputStream(zip);
        zip.putNextEntry(new ZipEntry("recording.tmcpr"));
        timed(out, 0, o -> { o.writeByte(0x02); string(o, MOSS.toString()); string(o, "Moss_Lantern"); });
        timed(out, 20, o -> { o.writeByte(0x01); o.writeInt(41); o.write(new byte[] {0, 1, 2, 20}); string(o, "flat"); o.writeBoolean(false); });
        timed(out, 40, o -> { o.writeByte(0x08); place(o, 8.5, 64, -3.25); o.writeByte(0); });
        timed(out, 90, o -> {
            o.writeByte(0x0C); o.writeByte(41); uuid(o, MOSS); o.writeInt(272); o.writeInt(2048); o.writeInt(-104);
            o.writeShort(0); o.writeShort(0); o.write(new byte[] {0, 0, 0x7F});
        });
        timed(out, 140, o -> o.write(new byte[] {0x15, 41, 16, 0, 0, 1}));
        timed(out, 1500, o -> { o.writeByte(0x02); string(o, "{\"text\":\"the end is quiet\"}"); o.writeByte(0); });
        zip.putNextEntry(new ZipEntry("metaData.json"));
        out.writeBytes("{\"singleplayer\":false,\"serverName\":\"play.example.org\",\"duration\":1500,\"date\":" + START
            + ",\"mcversion\":\"1.8.9\",\"fileFormat\":\"MCPR\",\"fileFormatVersion\":14,\"protocol\":47,\"selfId\":-1,\"players\":[]}");
    }

    public static void main(String[] arguments) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new FileOutputStream("invented.erpl"))) { erpl(out); }
        try (ZipOutputStream zip = new ZipOutputStream(new FileOutputStream("invented.mcpr"))) { mcpr(zip); }
    }
}
