package dev.freshet.sql.procedure;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import java.util.List;

/** What CALL can run. It works within the caller's transaction. */
public interface Procedure {
  static Procedure named(Name name) {
    switch (name.toString()) {
      case "compact":
        return new Compact();
      case "system.apply_dynamic_table":
        return new ApplyDynamicTable();
      case "system.apply_sync_job":
        return new ApplySyncJob();
      case "system.release_resource":
        return new ReleaseResource();
      default:
        throw name.error(SqlState.UNDEFINED_FUNCTION, "procedure " + name + " does not exist");
    }
  }

  List<SqlType> parameterTypes();

  void call(
      Warehouse warehouse, Transaction transaction, Arguments arguments, Cancellation cancellation);
}
