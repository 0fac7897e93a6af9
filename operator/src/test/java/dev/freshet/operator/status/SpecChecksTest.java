package dev.freshet.operator.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.DynamicTableStatus;
import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseSpec;
import dev.freshet.crds.WarehouseStatus;
import dev.freshet.operator.Fixtures;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecChecksTest {
  private final Warehouse first = Fixtures.warehouse("first", "");
  private final Warehouse second = Fixtures.warehouse("second", "");

  private static String say(Optional<Finding> finding) {
    return finding
        .map(found -> found.reason().camelCase() + " " + found.message())
        .orElse("nothing");
  }

  private static DynamicTable appliedTo(String warehouse, String moreSpec) {
    DynamicTable table = Fixtures.table("t", moreSpec);
    table.setStatus(new DynamicTableStatus());
    table.getStatus().warehouse = warehouse;

    return table;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "freshness: 5 minutes | nothing",
        "freshness: 5 moons | InvalidSpec spec.freshness: invalid duration \"5 moons\" at position 3",
        "compute: Spark | Unsupported spec.compute: Spark"
      })
  void checksATable(String spec, String finding) {
    assertThat(say(SpecChecks.of(appliedTo("first", spec)))).startsWith(finding);
  }

  @Test
  void filesNeedAnImportVolume() {
    assertThat(say(SpecChecks.of(Fixtures.syncJob("s"), first))).contains("has no spec.import");
  }

  @Test
  void aClaimServesOneWarehouseForGood() {
    second.getSpec().storage.volumeClaimTemplate = null;
    second.getSpec().storage.persistentVolumeClaim = new WarehouseSpec.Claim();
    second.getSpec().storage.persistentVolumeClaim.claimName = "first-data";
    List<Warehouse> both = List.of(first, second);
    assertThat(say(SpecChecks.of(first, both))).isEqualTo("nothing");
    assertThat(say(SpecChecks.of(second, both))).startsWith("NameTaken");

    second.setStatus(new WarehouseStatus());
    second.getStatus().claimName = "older";
    assertThat(say(SpecChecks.of(second, both))).contains("claim older, which cannot be exchanged");
  }

  @Test
  void aResourceFindsItsWarehouseAndStaysThere() {
    List<Warehouse> both = List.of(first, second);
    DynamicTable unplaced = Fixtures.table("t", "");
    assertThat(Binding.resolve(unplaced, List.of(first)).warehouse()).contains(first);
    assertThat(say(Binding.resolve(unplaced, List.of()).obstacle())).startsWith("WarehouseMissing");
    assertThat(say(Binding.resolve(unplaced, both).obstacle()))
        .endsWith("name one of first, second");

    assertThat(Binding.resolve(appliedTo("second", ""), both).warehouse()).contains(second);
    assertThat(Binding.resolve(appliedTo("second", ""), List.of(first)).warehouse()).isEmpty();
    DynamicTable moved = appliedTo("second", "warehouse: first");
    assertThat(say(Binding.resolve(moved, both).obstacle())).contains("cannot move");
    assertThat(Binding.resolve(moved, List.of(first)).warehouse()).contains(first);
  }
}
