package dev.freshet.server;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryNotificationInfo;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import javax.management.ListenerNotFoundException;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import org.slf4j.LoggerFactory;

/**
 * Acts when a collection leaves the heap nearly full. Rows that wait for a sort or a join spill to
 * disk, but some queries hold values that cannot, and would leave no room for anyone else.
 */
final class MemoryGuard implements AutoCloseable {
  private static final double FULL = 0.9;

  private final NotificationEmitter memory =
      (NotificationEmitter) ManagementFactory.getMemoryMXBean();
  private final NotificationListener listener;

  MemoryGuard(Runnable relief) {
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      // Only the pool of long-lived objects has a threshold on its plain usage.
      if (pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported()) {
        pool.setCollectionUsageThreshold((long) (FULL * Math.max(0, pool.getUsage().getMax())));
      }
    }
    listener =
        (notification, handback) -> {
          if (MemoryNotificationInfo.MEMORY_COLLECTION_THRESHOLD_EXCEEDED.equals(
              notification.getType())) {
            relief.run();
          }
        };
    memory.addNotificationListener(listener, null, null);
  }

  @Override
  public void close() {
    try {
      memory.removeNotificationListener(listener);
    } catch (ListenerNotFoundException closedBefore) {
      LoggerFactory.getLogger(MemoryGuard.class).debug("The guard was closed twice");
    }
  }
}
