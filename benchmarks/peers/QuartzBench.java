import static org.quartz.CronScheduleBuilder.cronSchedule;
import static org.quartz.JobBuilder.newJob;
import static org.quartz.TriggerBuilder.newTrigger;

import java.sql.*;
import java.util.*;
import java.util.Date;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.quartz.*;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.impl.matchers.GroupMatcher;

/** The workloads of trial/workloads.ts for Java Quartz. Arguments: workload, count, tuned, and a JDBC URL or nothing. */
public class QuartzBench {
  static final AtomicInteger fired = new AtomicInteger();
  static final Queue<Long> late = new ConcurrentLinkedQueue<>();
  static volatile long from = Long.MAX_VALUE, until = Long.MAX_VALUE;
  // One durable job with N triggers saves JDBC writes; RAMJobStore is quicker with a job per trigger.
  static boolean shared;
  static final JobDetail sharedJob = newJob(Noop.class).withIdentity("job").storeDurably().build();
  static Connection db;

  public static class Noop implements Job {
    public void execute(JobExecutionContext context) {
      long now = System.currentTimeMillis();
      if (now >= from && now < until) late.add(now - context.getScheduledFireTime().getTime());
      fired.incrementAndGet();
    }
  }

  static Scheduler open(boolean tuned, String url) throws Exception {
    Properties p = new Properties();
    int threads = tuned ? 50 : 10;
    p.put("org.quartz.scheduler.skipUpdateCheck", "true");
    p.put("org.quartz.threadPool.threadCount", "" + threads);
    p.put("org.quartz.jobStore.misfireThreshold", tuned ? "3600000" : "60000");
    if (tuned) p.put("org.quartz.scheduler.batchTriggerAcquisitionMaxCount", "" + threads);
    shared = !url.isEmpty();
    if (shared) {
      db = DriverManager.getConnection(url, "postgres", "");
      String ddl = new String(Scheduler.class.getResourceAsStream("/org/quartz/impl/jdbcjobstore/tables_postgres.sql").readAllBytes());
      db.createStatement().execute(ddl.replaceAll("(?im)^\\s*(drop table|commit).*$", ""));
      p.put("org.quartz.jobStore.class", "org.quartz.impl.jdbcjobstore.JobStoreTX");
      p.put("org.quartz.jobStore.driverDelegateClass", "org.quartz.impl.jdbcjobstore.PostgreSQLDelegate");
      p.put("org.quartz.jobStore.dataSource", "ds");
      p.put("org.quartz.jobStore.useProperties", "" + tuned);
      p.put("org.quartz.jobStore.acquireTriggersWithinLock", "" + tuned);
      p.put("org.quartz.dataSource.ds.provider", "hikaricp");
      p.put("org.quartz.dataSource.ds.driver", "org.postgresql.Driver");
      p.put("org.quartz.dataSource.ds.URL", url);
      p.put("org.quartz.dataSource.ds.user", "postgres");
      p.put("org.quartz.dataSource.ds.password", "");
      p.put("org.quartz.dataSource.ds.maxConnections", "" + (threads + 3));
    }
    Scheduler scheduler = new StdSchedulerFactory(p).getScheduler();
    if (shared) scheduler.addJob(sharedJob, false);
    return scheduler;
  }

  static TriggerBuilder<Trigger> trigger(int i) {
    return newTrigger().withIdentity("t" + i).usingJobData("payload", "{\"id\":" + i + ",\"to\":\"user\",\"kind\":\"welcome\"}");
  }

  static JobDetail job(int i) {
    return shared ? sharedJob : newJob(Noop.class).withIdentity("j" + i).build();
  }

  static void add(Scheduler s, int i, TriggerBuilder<?> trigger) throws Exception {
    if (shared) s.scheduleJob(trigger.forJob(sharedJob).build());
    else s.scheduleJob(job(i), trigger.build());
  }

  static void fill(Scheduler s, int n, Date cronStart) throws Exception {
    for (int i = 0; i < n; i += 1000) {
      Map<JobDetail, Set<Trigger>> batch = new LinkedHashMap<>();
      for (int j = i; j < Math.min(n, i + 1000); j++) {
        Trigger t = cronStart == null ? trigger(j).build() : trigger(j).startAt(cronStart).withSchedule(cronSchedule("* * * * * ?")).build();
        batch.computeIfAbsent(job(j), key -> new LinkedHashSet<>()).add(t);
      }
      s.scheduleJobs(new LinkedHashMap<JobDetail, Set<? extends Trigger>>(batch), shared);
    }
  }

  static void settle() throws Exception {
    if (db != null) db.createStatement().execute("ANALYZE");
  }

  static String rate(int n, long t0) {
    return "\"value\":" + Math.round(n * 1e9 / (System.nanoTime() - t0));
  }

  static Long percentile(double p) {
    List<Long> sorted = late.stream().sorted().toList();
    return sorted.isEmpty() ? null : sorted.get((int) Math.ceil(sorted.size() * p) - 1);
  }

  static String percentiles() {
    return ",\"p50\":" + percentile(0.5) + ",\"p99\":" + percentile(0.99);
  }

  static String run(Scheduler s, String workload, int n) throws Exception {
    long t0 = System.nanoTime();
    switch (workload) {
      case "schedule":
        for (int i = 0; i < n; i++) add(s, i, trigger(i));
        return rate(n, t0);
      case "bulk":
        fill(s, n, null);
        return rate(n, t0);
      case "drain":
        fill(s, n, null);
        settle();
        t0 = System.nanoTime();
        s.start();
        while (fired.get() < n || !s.getTriggerKeys(GroupMatcher.anyTriggerGroup()).isEmpty()) {
          if (System.nanoTime() - t0 > 60e9) throw new IllegalStateException("timed out, " + fired + " fired");
          Thread.sleep(2);
        }
        if (fired.get() != n) throw new IllegalStateException(fired + " fires for " + n + " jobs");
        return rate(n, t0);
      case "recurring":
        // Quartz catches up on every missed fire, so the triggers start only once loading is over.
        long start = (System.currentTimeMillis() + (db == null ? 2000 : 3000 + n * 3 / 2)) / 1000 * 1000;
        fill(s, n, new Date(start));
        settle();
        s.start();
        if (System.currentTimeMillis() > start) throw new IllegalStateException("loading ran into the warm-up");
        until = start + 11_000;
        from = start + 3000;
        Thread.sleep(until - System.currentTimeMillis());
        return "\"value\":" + Math.round(late.size() * 1000.0 / (8 * n)) / 10.0 + percentiles();
      case "lateness":
        s.start();
        Thread.sleep(500);
        long first = System.currentTimeMillis() + 2000;
        from = 0;
        for (int i = 0; i < n; i++) add(s, i, trigger(i).startAt(new Date(first + i * 4000L / n + i * 7 % 20)));
        if (System.currentTimeMillis() > first) throw new IllegalStateException("adding ran into the measured window");
        while (fired.get() < n && System.currentTimeMillis() < first + 14_000) Thread.sleep(100);
        return "\"value\":" + percentile(0.99) + percentiles() + ",\"fired\":" + fired;
      default:
        throw new IllegalArgumentException("unknown workload " + workload);
    }
  }

  public static void main(String[] args) {
    try {
      int n = Integer.parseInt(args[1]);
      String result = run(open(Boolean.parseBoolean(args[2]), args[3]), args[0], n);
      System.out.println("{" + result + "}");
      Runtime.getRuntime().halt(0);
    } catch (Throwable e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }
}
