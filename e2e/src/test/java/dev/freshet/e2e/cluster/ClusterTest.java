package dev.freshet.e2e.cluster;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * The scenarios that can share an operator. They are nested here so that they run beside each
 * other, each group in a namespace of its own, and beside no other test.
 */
@Tag("cluster")
@ExtendWith(Cluster.Shared.class)
class ClusterTest {
  @Nested
  @Execution(ExecutionMode.CONCURRENT)
  class Example extends ExampleScenarios {}

  @Nested
  @Execution(ExecutionMode.CONCURRENT)
  class Observing extends ObservingScenarios {}

  @Nested
  @Execution(ExecutionMode.CONCURRENT)
  class Warehouses extends WarehouseScenarios {}

  @Nested
  @Execution(ExecutionMode.CONCURRENT)
  class Compute extends ComputeScenarios {}

  @Nested
  @Execution(ExecutionMode.CONCURRENT)
  class Tables extends TableScenarios {}

  @Nested
  @Execution(ExecutionMode.CONCURRENT)
  class SyncJobs extends SyncScenarios {}

  @Nested
  @Execution(ExecutionMode.CONCURRENT)
  class LogicalTables extends LogicalScenarios {}

  @Nested
  @Execution(ExecutionMode.CONCURRENT)
  class ForeignTables extends ForeignScenarios {}
}
