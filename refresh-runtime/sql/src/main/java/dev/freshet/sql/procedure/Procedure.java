package dev.freshet.sql.procedure;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.statement.CallNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.StatementContext;
import java.util.List;

/** What CALL can run. It works within the caller's transaction. */
public interface Procedure {
  static Procedure of(CallNode call) {
    Name name = call.procedure();
    switch (name.toString()) {
      case "set_table_property":
        return new SetTableProperty();
      case "hg_create_table_like":
        return new CreateTableLike();
      case "hg_internal_copy_data_before":
        return HoldCompaction.BEFORE_LOAD;
      case "hg_internal_copy_data_after":
        return HoldCompaction.AFTER_LOAD;
      case "rollback_to_version":
        return RollBack.TO_VERSION;
      case "rollback_to_timestamp":
        return RollBack.TO_TIMESTAMP;
      case "insert_overwrite":
      case "hg_insert_overwrite":
        return new InsertOverwrite(call.arguments().size());
      case "insert_overwrite_last_days":
        return new InsertOverwriteLastDays();
      case "backfill":
        return new RequestBackfill(call.arguments().size());
      case "cancel_backfill":
        return new CancelBackfill();
      case "system.apply_logical_table":
        return new ApplyLogicalTable();
      case "compact":
        return new Compact();
      case "system.apply_dynamic_table":
        return new ApplyDynamicTable();
      case "system.apply_access":
        return new ApplyAccess();
      case "system.apply_sync_job":
        return new ApplySyncJob();
      case "system.rebuild_dynamic_table":
        return new RebuildDynamicTable();
      case "system.record_lost_refresh":
        return new RecordLostRefresh();
      case "system.refresh_table":
        return new RefreshTable();
      case "system.release_resource":
        return new ReleaseResource();
      default:
        throw name.error(SqlState.UNDEFINED_FUNCTION, "procedure " + name + " does not exist");
    }
  }

  /** A parameter of the type unknown takes a value of any. */
  List<SqlType> parameterTypes();

  /** As {@link dev.freshet.sql.statement.Statement#onlyDefines}. */
  default boolean onlyDefines() {
    return false;
  }

  void call(StatementContext context, Arguments arguments);
}
