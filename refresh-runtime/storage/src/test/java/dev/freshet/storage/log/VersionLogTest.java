package dev.freshet.storage.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.error.SqlState;
import dev.freshet.storage.IcebergRows;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.WarehouseFixture;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.transaction.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class VersionLogTest extends WarehouseFixture {
  private final ManualClock clock = new ManualClock();

  private void linkWith(Linker linker) {
    warehouse = open(new Environment(clock, linker, 1 << 20));
  }

  @Test
  void aLinkThatWasMadeButReportedAsFailedIsACommit() {
    long t = create("t");
    linkWith(
        (name, existing) -> {
          Files.createLink(name, existing);
          throw new IOException("the reply was lost");
        });
    insert(t, "1:a");
    reopen();
    assertThat(rows(t)).containsExactly("1:a");
  }

  @Test
  void anUnknownOutcomeDeletesNothing() throws IOException {
    long t = create("t");
    Path inFlight = root.resolve("in flight");
    linkWith(
        (name, existing) -> {
          Files.write(inFlight, Files.readAllBytes(existing));
          throw new IOException("timed out");
        });
    assertFails(SqlState.COMMIT_OUTCOME_UNKNOWN, "timed out", () -> insert(t, "1:a"));
    assertThat(rows(t)).isEmpty();
    Files.createLink(new Layout(folder).version(2), inFlight);
    assertThat(rows(t)).containsExactly("1:a").isEqualTo(IcebergRows.read(folder, "t"));
  }

  @Test
  void aLostRaceIsRetriedAndLeavesNoSpareMetadata() throws IOException {
    long t = create("t");
    Warehouse rival = open(Environment.SYSTEM);
    AtomicInteger attempts = new AtomicInteger();
    linkWith(
        (name, existing) -> {
          if (attempts.incrementAndGet() <= 2) {
            try (Transaction tx = rival.begin()) {
              write(tx.insert(t), attempts + ":rival");
              tx.commit();
            }
          }
          Files.createLink(name, existing);
        });
    insert(t, "3:mine");
    assertThat(IcebergRows.read(folder, "t")).containsExactly("1:rival", "2:rival", "3:mine");
    assertThat(files()).filteredOn(path -> path.toString().endsWith(".metadata.json")).hasSize(4);
    assertThat(new Layout(folder).versions().toFile().list()).hasSize(4);
  }

  @Test
  void timeMovesForwardWhenAClockIsBehind() {
    long t = create("t");
    Instant created = warehouse.latest().time();
    linkWith(Linker.SYSTEM);
    assertThat(commit(tx -> write(tx.insert(t), "1:a")).time()).isAfter(created);
  }

  @Test
  void aLinkBelowTheFloorIsNotACommit() {
    Warehouse others = warehouse;
    linkWith(
        (name, existing) -> {
          advanceAndExpire(others);
          Files.createLink(name, existing);
        });
    assertFails(SqlState.COMMIT_OUTCOME_UNKNOWN, "expired", () -> create("stray"));
    assertThat(warehouse.latest().number()).isEqualTo(34);
    assertThat(warehouse.latest().tables()).isEmpty();
  }

  @Test
  void anIdleProcessNoticesThatItsNextVersionExpired() throws IOException {
    Warehouse others = warehouse;
    linkWith(Linker.SYSTEM);
    assertThat(warehouse.latest().number()).isZero();
    advanceAndExpire(others);
    clock.advance(Lease.DURATION);
    assertThat(warehouse.latest().number()).isEqualTo(34);
  }

  private void advanceAndExpire(Warehouse others) throws IOException {
    for (int i = 1; i <= 34; i++) {
      try (Transaction tx = others.begin()) {
        tx.setWarehouseProperty("count", "" + i);
        tx.commit();
      }
    }
    Layout layout = new Layout(folder);
    Files.writeString(layout.floor(), "{\"version\":32}");
    for (int version = 1; version < 32; version++) {
      Files.delete(layout.version(version));
    }
  }

  @Test
  void aLapsedLeaseCannotCommit() throws IOException {
    long t = create("t");
    linkWith(Linker.SYSTEM);
    Set<Path> before = files();
    try (Transaction tx = warehouse.begin()) {
      write(tx.insert(t), "1:a");
      clock.advance(Lease.DURATION);
      assertFails(SqlState.SERIALIZATION_FAILURE, "lease expired", tx::commit);
    }
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void renewalKeepsALeaseButDoesNotReviveOne() {
    try (Leases leases = new Leases(new Layout(folder), clock);
        Lease lease = leases.acquire(0)) {
      for (int i = 0; i < 5; i++) {
        clock.advance(Lease.DURATION.dividedBy(2));
        leases.renewAll();
        lease.check();
      }
      clock.advance(Lease.DURATION);
      leases.renewAll();
      assertFails(SqlState.SERIALIZATION_FAILURE, "lease expired", lease::check);
    }
  }
}
