package dev.stormfold.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.TrustManagerFactory;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.thrift.transport.TTransportFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding the settings, and through them the Nimbus that leads. */
class ConnectionTest {
    @TempDir
    Path directory;

    private Cluster cluster(String yaml) throws IOException {
        return Cluster.configured(Files.writeString(directory.resolve("storm.yaml"), yaml));
    }

    private static ServerSocket listener() throws IOException {
        return new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    }

    private static String closedPort() throws IOException {
        try (ServerSocket socket = listener()) {
            return "127.0.0.1:" + socket.getLocalPort();
        }
    }

    @Test
    void takesTheFirstFileOfThoseThatStormWouldFind() throws IOException {
        Map<String, String> environment = Map.of(
                "STORM_CONF_DIR", directory + "/named",
                "HOME", directory + "/home",
                "STORM_HOME", directory + "/installed",
                "PATH", directory + "/nothing:" + directory + "/other/bin");
        Files.createFile(Files.createDirectories(directory.resolve("other/bin")).resolve("storm"));
        assertThatThrownBy(() -> StormYaml.find(environment).seeds(null)).hasMessageContaining("Give --nimbus");

        for (String place : List.of("other/conf", "installed/conf", "home/.storm", "named")) {
            Path file = Files.createDirectories(directory.resolve(place)).resolve("storm.yaml");
            Files.writeString(file, "nimbus.seeds: ['" + place + "']");
            assertThat(StormYaml.find(environment).seeds(null)).containsExactly(new Address(place, 6627));
        }
    }

    @Test
    void usesTheSeedsAndThePortOfTheFileUnlessToldOthers() throws Exception {
        try (FakeNimbus named = new FakeNimbus();
                FakeNimbus other = new FakeNimbus()) {
            Cluster cluster = cluster("nimbus.seeds: ['127.0.0.1']\nnimbus.thrift.port: " + named.port());
            cluster.withNimbus(other.address()).list();
            assertThat(other.calls).contains("getTopologySummaries");
            assertThat(named.calls).isEmpty();

            cluster.list();
            assertThat(named.calls).contains("getTopologySummaries");
        }
    }

    @Test
    void namesTheFileOfABadSettingAndQuotesNoPassword() {
        assertThatThrownBy(() -> cluster("nimbus.thrift.port: many"))
                .hasMessageContainingAll("storm.yaml: ", "\"nimbus.thrift.port\"");
        assertThatThrownBy(() -> cluster("- a list")).hasMessageContaining("not a mapping");
        assertThatThrownBy(() -> cluster("a.password: [hunter2\nb: c"))
                .hasMessageContainingAll("storm.yaml: ", "line 2")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> cluster("").list()).hasMessageContaining("storm.yaml has no nimbus.seeds");
    }

    @Test
    void readsAddresses() {
        assertThat(Address.parse("a, b:7,[::1]", 9))
                .containsExactly(new Address("a", 7), new Address("b", 7), new Address("::1", 9));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a:", "a:0", "a:65536", "http://a:1", "a,,b"})
    void refusesWhatIsNoAddress(String text) {
        assertThatThrownBy(() -> Address.parse(text, 1)).hasMessageContaining("Write HOST or HOST:PORT");
    }

    @Test
    void saysWhatIsWrongWithEachSeed() throws Exception {
        try (ServerSocket silent = listener();
                ServerSocket web = listener();
                FakeNimbus leaderless = new FakeNimbus()) {
            leaderless.answers.put("getLeader", arguments -> null);
            new Thread(() -> answerInHttp(web)).start();
            String closed = closedPort();
            String mute = "127.0.0.1:" + silent.getLocalPort();
            String http = "127.0.0.1:" + web.getLocalPort();
            Cluster cluster = cluster("").withNimbus(String.join(",", closed, mute, http, leaderless.address()));

            assertThatThrownBy(cluster::list)
                    .isInstanceOf(JobException.class)
                    .hasMessageContainingAll(
                            closed + ": connection refused",
                            mute + ": no answer in time",
                            http + ": it does not answer as Nimbus does",
                            leaderless.address() + ": no Nimbus leads yet");
        }
    }

    private static void answerInHttp(ServerSocket server) {
        try (Socket client = server.accept()) {
            client.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));
            client.getInputStream().readAllBytes();
        } catch (IOException hungUp) {
            // The client has heard enough.
        }
    }

    @Test
    void goesPastDeadSeedsToTheLeaderAndFollowsAChangeOfLeader() throws Exception {
        try (ServerSocket silent = listener();
                FakeNimbus seed = new FakeNimbus();
                FakeNimbus first = new FakeNimbus()) {
            seed.answers.put("getLeader", arguments -> first.summary());
            first.topologies.put("theirs", "{}");
            first.answers.put("getTopologyConf", arguments -> {
                seed.answers.clear();
                throw new TTransportException("going down");
            });
            seed.topologies.put("theirs", "{}");

            String seeds = closedPort() + ",127.0.0.1:" + silent.getLocalPort() + "," + seed.address();
            assertThat(cluster("").withNimbus(seeds).list()).isEmpty();
            assertThat(first.calls).containsExactly("getTopologySummaries", "getTopologyConf");
            assertThat(seed.calls).containsExactly("getLeader", "getLeader", "getTopologyConf");
        }
    }

    @Test
    void connectsOverTlsWithTheFilesCredentials() throws Exception {
        Path store = directory.resolve("keys.p12");
        String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool")
                + " -genkeypair -keyalg EC -dname CN=nimbus -ext san=ip:127.0.0.1 -storepass secret -keystore " + store;
        assertThat(new ProcessBuilder(keytool.split(" ", -1)).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
        KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
        own.init(keys, "secret".toCharArray());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
        trusted.init(keys);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        SSLServerSocket listener = (SSLServerSocket)
                context.getServerSocketFactory().createServerSocket(0, 5, InetAddress.getLoopbackAddress());
        listener.setNeedClientAuth(true);
        String yaml = """
                nimbus.seeds: ['127.0.0.1']
                nimbus.thrift.client.use.tls: true
                nimbus.thrift.tls.port: PORT
                nimbus.thrift.tls.client.keystore.path: STORE
                nimbus.thrift.tls.client.keystore.password: secret
                nimbus.thrift.tls.client.truststore.path: STORE
                nimbus.thrift.tls.client.truststore.password: secret
                """.replace("PORT", "" + listener.getLocalPort()).replace("STORE", store.toString());

        try (FakeNimbus nimbus = new FakeNimbus(listener, new TTransportFactory())) {
            assertThatThrownBy(cluster(yaml + "nimbus.thrift.tls.client.auth.required: false")::list)
                    .hasMessageStartingWith("cannot use Nimbus at");
            assertThat(nimbus.calls).isEmpty();

            assertThat(cluster(yaml).list()).isEmpty();
            assertThat(nimbus.calls).contains("getTopologySummaries");
        }
    }

    @Test
    void passesOnARefusalOfTheUser() throws Exception {
        try (FakeNimbus nimbus = new FakeNimbus()) {
            nimbus.answers.put("getLeader", arguments -> {
                throw new AuthorizationException("getLeader is not authorized");
            });
            assertThatThrownBy(cluster("").withNimbus(nimbus.address())::list)
                    .hasMessageStartingWith("Nimbus does not allow this: getLeader is not authorized");
        }
    }
}
