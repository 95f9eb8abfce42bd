package net.fabricmc.fabric.api.client.gametest.v1.context;

public interface TestSingleplayerContext extends AutoCloseable {
    Connection getConnection();

    Server getServer();

    @Override
    void close();

    interface Connection {
        int waitForChunksRender();
    }

    interface Server {
        void runCommand(String command);
    }
}
