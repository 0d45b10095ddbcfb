package dev.stormfold.local.host;

final class WarmUp {
    private WarmUp() {}

    static void begin() {
        Thread thread = new Thread(Settings::defaults, "stormfold-warm-up");
        thread.setDaemon(true);
        thread.start();
    }
}
