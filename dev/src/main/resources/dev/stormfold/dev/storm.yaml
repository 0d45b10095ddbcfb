# What the development cluster changes of Storm's defaults, but for ports and directories.
storm.zookeeper.servers: ["127.0.0.1"]
storm.local.hostname: "127.0.0.1"
storm.metricstore.class: org.apache.storm.metricstore.NoOpMetricStore
worker.childopts: "-Xmx%HEAP-MEM%m -XX:-UsePerfData"

# Changes are noticed within a second.
nimbus.monitor.freq.secs: 1
supervisor.monitor.frequency.secs: 1
supervisor.heartbeat.frequency.secs: 1
supervisor.worker.shutdown.sleep.secs: 1
task.refresh.poll.secs: 1

# Silence is noticed sooner too. A supervisor must give up on a worker well before Nimbus does, or it restarts twice.
storm.zookeeper.session.timeout: 12000
storm.zookeeper.connection.timeout: 10000
supervisor.worker.timeout.secs: 15
nimbus.task.timeout.secs: 25
nimbus.task.launch.secs: 60

# A supervisor that was frozen is used again at once.
blacklist.scheduler.tolerance.count: 1000000
