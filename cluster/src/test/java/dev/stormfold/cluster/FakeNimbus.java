package dev.stormfold.cluster;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.server.TServer;
import org.apache.storm.thrift.server.TThreadPoolServer;
import org.apache.storm.thrift.transport.TServerSocket;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.thrift.transport.TTransportFactory;
import org.apache.storm.thrift.transport.layered.TFramedTransport;

/** Speaks Nimbus's protocol on loopback. It takes topologies and places them, but starts no worker. */
final class FakeNimbus implements AutoCloseable {
    interface Answer {
        Object to(Object[] arguments) throws TException;
    }

    /** By the name of the method, in place of the usual answer. */
    final Map<String, Answer> answers = new ConcurrentHashMap<>();

    /** The settings of each topology, as JSON, by its name. Its id is that with "-1". */
    final Map<String, String> topologies = new ConcurrentHashMap<>();

    final List<String> calls = new CopyOnWriteArrayList<>();
    volatile int slots = 4;
    volatile String settings = "{}";
    volatile String submittedSettings;
    volatile String refusal;
    volatile String error;

    private final TServer server;
    private final int port;

    FakeNimbus() throws IOException, TTransportException {
        this(new ServerSocket(0, 50, InetAddress.getLoopbackAddress()), new TFramedTransport.Factory());
    }

    FakeNimbus(ServerSocket listener, TTransportFactory transport) throws TTransportException {
        TServerSocket socket = new TServerSocket(listener);
        port = listener.getLocalPort();
        Nimbus.Iface nimbus = (Nimbus.Iface) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Nimbus.Iface.class}, (proxy, method, arguments) -> {
                    calls.add(method.getName());
                    Answer answer = answers.get(method.getName());
                    return answer != null ? answer.to(arguments) : answer(method.getName(), arguments);
                });
        server = new TThreadPoolServer(new TThreadPoolServer.Args(socket)
                .processor(new Nimbus.Processor<>(nimbus))
                .transportFactory(transport));
        Thread thread = new Thread(server::serve, "fake-nimbus");
        thread.setDaemon(true);
        thread.start();
    }

    int port() {
        return port;
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    NimbusSummary summary() {
        NimbusSummary summary = new NimbusSummary("127.0.0.1", port, 1, true, "2.8.3");
        summary.set_tlsPort(port);
        return summary;
    }

    private Object answer(String method, Object[] arguments) throws TException {
        return switch (method) {
            case "getLeader" -> summary();
            case "getNimbusConf" -> settings;
            case "getTopologySummaries" -> summaries();
            case "getClusterInfo" ->
                new ClusterSummary(
                        List.of(new SupervisorSummary("127.0.0.1", 1, slots, 0, "s")), summaries(), List.of(summary()));
            case "getTopologySummaryByName" -> summary((String) arguments[0]);
            case "getTopologyConf" -> topologies.get(nameOf(arguments[0]));
            case "getTopologyInfoWithOpts" -> info(nameOf(arguments[0]));
            case "beginFileUpload" -> "inbox.jar";
            case "submitTopologyWithOpts" -> {
                submittedSettings = (String) arguments[2];
                yield topologies.put((String) arguments[0], submittedSettings);
            }
            case "killTopologyWithOpts" -> topologies.remove((String) arguments[0]);
            case "uploadChunk", "finishFileUpload", "activate" -> null;
            default -> throw new UnsupportedOperationException(method);
        };
    }

    private String nameOf(Object id) throws NotAliveException {
        String name = id.toString().replaceFirst("-1$", "");
        if (!topologies.containsKey(name)) {
            throw new NotAliveException(name);
        }
        return name;
    }

    private List<TopologySummary> summaries() {
        return topologies.keySet().stream().map(FakeNimbus::summary).toList();
    }

    private static TopologySummary summary(String name) {
        return new TopologySummary(name + "-1", name, 2, 2, 2, 5, "ACTIVE");
    }

    private TopologyInfo info(String name) {
        List<ExecutorSummary> executors = refusal != null
                ? List.of()
                : List.of(
                        new ExecutorSummary(new ExecutorInfo(1, 1), "read", "127.0.0.1", 6700, 0),
                        new ExecutorSummary(new ExecutorInfo(2, 2), "sink", "127.0.0.1", 6701, 0));
        ErrorInfo report = new ErrorInfo(error, 0);
        report.set_host("node7");
        report.set_port(6700);
        TopologyInfo info = new TopologyInfo(
                name + "-1", name, 5, executors, "ACTIVE", error == null ? Map.of() : Map.of("read", List.of(report)));
        info.set_sched_status(refusal);
        return info;
    }

    @Override
    public void close() {
        server.stop();
    }
}
