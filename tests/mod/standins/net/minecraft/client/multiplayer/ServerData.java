package net.minecraft.client.multiplayer;

public class ServerData {
    public String name;
    public String ip;

    private final boolean realm;

    public ServerData(String name, String ip, boolean realm) {
        this.name = name;
        this.ip = ip;
        this.realm = realm;
    }

    public boolean isRealm() {
        return realm;
    }
}
