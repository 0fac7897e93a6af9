package dev.freshet.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the directions in docs/architecture.md, and keeps each heavy library in one module. */
class ArchitectureTest {
  private static final List<String> MODULES =
      List.of(
          "data",
          "storage",
          "engine",
          "schedule",
          "refresh",
          "sync",
          "connector",
          "sql",
          "server",
          "crds",
          "operator",
          "cli");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages(
              MODULES.stream().map(module -> "dev.freshet." + module).toArray(String[]::new));

  @ParameterizedTest
  @CsvSource({
    "data, ''",
    "schedule, ''",
    "crds, ''",
    "storage, data",
    "engine, data",
    "refresh, data storage engine schedule",
    "sync, data storage engine",
    "connector, data storage refresh sync",
    "sql, data storage engine schedule refresh sync",
    "server, data storage engine schedule refresh sync sql",
    "operator, crds schedule"
  })
  void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
    List<String> forbidden = new ArrayList<>(MODULES);
    forbidden.remove(module);
    forbidden.removeAll(List.of(allowed.split(" ")));

    assertThat(PRODUCT.containPackage("dev.freshet." + module)).isTrue();
    noClasses()
        .that()
        .resideInAPackage("dev.freshet." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packagesOf(forbidden))
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.calcite, sql",
    "org.apache.iceberg, storage connector.iceberg",
    "org.apache.paimon, connector.paimon",
    "org.apache.parquet, storage connector.parquet",
    "org.apache.kafka, connector.kafka connector.debezium",
    "io.debezium, connector.debezium",
    "org.rocksdb, storage.rocks",
    "io.fabric8, crds operator cli.pipeline cli.kubectl",
    "io.javaoperatorsdk, operator"
  })
  void aLibraryStaysInItsModules(String library, String allowed) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packagesOf(List.of(allowed.split(" "))))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library + "..")
        .check(PRODUCT);
  }

  private static String[] packagesOf(List<String> modules) {
    return modules.stream().map(module -> "dev.freshet." + module + "..").toArray(String[]::new);
  }
}
