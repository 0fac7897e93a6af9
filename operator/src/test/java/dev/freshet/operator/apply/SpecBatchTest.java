package dev.freshet.operator.apply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.FreshetResource;
import dev.freshet.operator.Fixtures;
import dev.freshet.operator.catalog.SqlFailure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Against a warehouse that has no table but {@code base}. A real one is in the cluster's tests. */
class SpecBatchTest {
  private final Set<String> tables = new HashSet<>(Set.of("base"));
  private int calls;

  private final SpecBatch.Target warehouse =
      new SpecBatch.Target() {
        @Override
        public void apply(FreshetResource<?, ?> resource) throws SqlFailure {
          calls++;
          String source = ((DynamicTable) resource).query();
          if (!tables.contains(source)) {
            throw new SqlFailure(
                "42P01", "line 1, column 1: relation \"" + source + "\" does not exist");
          }
          tables.add(resource.name());
        }

        @Override
        public void inTransaction(SpecBatch.Work work) {
          throw new AssertionError("no spec breaks a dependant");
        }
      };

  private static DynamicTable reading(String name, String source) {
    DynamicTable table = Fixtures.table(name, "");
    table.getSpec().query = source;
    return table;
  }

  @Test
  void aChainInReverseTakesOneCallForEachTable() throws SqlFailure {
    List<DynamicTable> specs = new ArrayList<>();
    for (int i = 50; i > 0; i--) {
      specs.add(reading("t" + i, i == 1 ? "base" : "t" + (i - 1)));
    }
    assertThat(SpecBatch.apply(specs, warehouse)).isEmpty();
    assertThat(calls).isEqualTo(50);
  }

  @Test
  void aCycleIsNamedAndWhatReadsItOnlyWaits() throws SqlFailure {
    List<DynamicTable> specs =
        List.of(
            reading("a", "b"),
            reading("b", "c"),
            reading("c", "a"),
            reading("d", "a"),
            reading("e", "e"));
    Map<FreshetResource<?, ?>, SqlFailure> refusals = SpecBatch.apply(specs, warehouse);
    assertThat(refusals.get(specs.get(1))).hasMessageEndingWith("cycle: b reads c reads a reads b");
    assertThat(refusals.get(specs.get(3)).missingTable()).contains("a");
    assertThat(refusals.get(specs.get(4))).hasMessageEndingWith("cycle: e reads e");
  }
}
