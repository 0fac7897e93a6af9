-- The tables and views of pg_catalog and information_schema, with the columns of PostgreSQL 13 that
-- clients ask for. CatalogRows fills the tables; one that it does not know is empty, because Freshet
-- has no such objects. A stored view holds the position of what it reads, so add only at the end.

CREATE TABLE pg_catalog.pg_namespace (oid oid, nspname name, nspowner oid, nspacl text[]);

CREATE TABLE pg_catalog.pg_class (
  oid oid, relname name, relnamespace oid, reltype oid DEFAULT 0, reloftype oid DEFAULT 0,
  relowner oid, relam oid DEFAULT 0, relfilenode oid DEFAULT 0, reltablespace oid DEFAULT 0,
  relpages int DEFAULT 0, reltuples real DEFAULT 0, relallvisible int DEFAULT 0,
  reltoastrelid oid DEFAULT 0, relhasindex bool DEFAULT false, relisshared bool DEFAULT false,
  relpersistence text DEFAULT 'p', relkind text, relnatts smallint, relchecks smallint DEFAULT 0,
  relhasrules bool DEFAULT false, relhastriggers bool DEFAULT false,
  relhassubclass bool DEFAULT false, relrowsecurity bool DEFAULT false,
  relforcerowsecurity bool DEFAULT false, relispopulated bool DEFAULT true,
  relreplident text DEFAULT 'd', relispartition bool DEFAULT false, relacl text[],
  reloptions text[], relpartbound text);

CREATE TABLE pg_catalog.pg_attribute (
  attrelid oid, attname name, atttypid oid, attstattarget int DEFAULT '-1', attlen smallint,
  attnum smallint, attndims int, atttypmod int, attstorage text DEFAULT 'p', attnotnull bool,
  atthasdef bool, atthasmissing bool DEFAULT false, attidentity text DEFAULT '',
  attgenerated text DEFAULT '', attisdropped bool DEFAULT false, attislocal bool DEFAULT true,
  attinhcount int DEFAULT 0, attcollation oid DEFAULT 0, attacl text[], attoptions text[],
  attfdwoptions text[]);

CREATE TABLE pg_catalog.pg_attrdef (oid oid, adrelid oid, adnum smallint, adbin text);

CREATE TABLE pg_catalog.pg_type (
  oid oid, typname name, typnamespace oid DEFAULT 11, typowner oid DEFAULT 10, typlen smallint,
  typbyval bool DEFAULT false, typtype text DEFAULT 'b', typcategory text,
  typispreferred bool DEFAULT false, typisdefined bool DEFAULT true, typdelim text DEFAULT ',',
  typrelid oid DEFAULT 0, typelem oid DEFAULT 0, typarray oid DEFAULT 0, typinput text,
  typoutput text, typreceive text, typsend text, typnotnull bool DEFAULT false,
  typbasetype oid DEFAULT 0, typtypmod int DEFAULT '-1', typndims int DEFAULT 0,
  typcollation oid DEFAULT 0, typdefault text, typacl text[]);

CREATE TABLE pg_catalog.pg_index (
  indexrelid oid, indrelid oid, indnatts smallint, indnkeyatts smallint,
  indisunique bool DEFAULT true, indisprimary bool DEFAULT true, indisexclusion bool DEFAULT false,
  indimmediate bool DEFAULT true, indisclustered bool DEFAULT false, indisvalid bool DEFAULT true,
  indisready bool DEFAULT true, indislive bool DEFAULT true, indisreplident bool DEFAULT false,
  indkey int2vector, indoption int2vector, indexprs text, indpred text);

CREATE TABLE pg_catalog.pg_constraint (
  oid oid, conname name, connamespace oid, contype text DEFAULT 'p',
  condeferrable bool DEFAULT false, condeferred bool DEFAULT false, convalidated bool DEFAULT true,
  conrelid oid, contypid oid DEFAULT 0, conindid oid, conparentid oid DEFAULT 0,
  confrelid oid DEFAULT 0, confupdtype text DEFAULT ' ', confdeltype text DEFAULT ' ',
  confmatchtype text DEFAULT ' ', conislocal bool DEFAULT true, coninhcount int DEFAULT 0,
  connoinherit bool DEFAULT true, conkey smallint[], confkey smallint[], conbin text);

CREATE TABLE pg_catalog.pg_description (objoid oid, classoid oid, objsubid int, description text);

CREATE TABLE pg_catalog.pg_roles (
  rolname name, rolsuper bool, rolinherit bool DEFAULT true, rolcreaterole bool, rolcreatedb bool
  DEFAULT false, rolcanlogin bool, rolreplication bool DEFAULT false, rolconnlimit int DEFAULT '-1',
  rolpassword text DEFAULT '********', rolvaliduntil timestamptz, rolbypassrls bool DEFAULT false,
  rolconfig text[], oid oid);

CREATE TABLE pg_catalog.pg_auth_members (
  roleid oid, member oid, grantor oid DEFAULT 10, admin_option bool DEFAULT false);

CREATE TABLE pg_catalog.pg_database (
  oid oid DEFAULT 1, datname name, datdba oid DEFAULT 10, encoding int DEFAULT 6,
  datcollate name DEFAULT 'C', datctype name DEFAULT 'C', datistemplate bool DEFAULT false,
  datallowconn bool DEFAULT true, datconnlimit int DEFAULT '-1', datlastsysoid oid DEFAULT 16383,
  dattablespace oid DEFAULT 1663, datacl text[]);

CREATE TABLE pg_catalog.pg_default_acl (
  defaclrole oid, defaclnamespace oid, defaclobjtype text DEFAULT 'r', defaclacl text[]);

CREATE TABLE pg_catalog.pg_settings (name text, setting text, unit text, short_desc text);

CREATE TABLE pg_catalog.pg_collation (
  oid oid, collname name, collnamespace oid, collowner oid, collprovider text,
  collisdeterministic bool, collencoding int, collcollate name, collctype name);

CREATE TABLE pg_catalog.pg_depend (
  classid oid, objid oid, objsubid int, refclassid oid, refobjid oid, refobjsubid int, deptype text);

CREATE TABLE pg_catalog.pg_enum (oid oid, enumtypid oid, enumsortorder real, enumlabel name);

CREATE TABLE pg_catalog.pg_extension (
  oid oid, extname name, extowner oid, extnamespace oid, extrelocatable bool, extversion text);

CREATE TABLE pg_catalog.pg_inherits (inhrelid oid, inhparent oid, inhseqno int);

CREATE TABLE pg_catalog.pg_language (oid oid, lanname name, lanowner oid, lanispl bool);

CREATE TABLE pg_catalog.pg_matviews (
  schemaname name, matviewname name, matviewowner name, tablespace name, hasindexes bool,
  ispopulated bool, definition text);

CREATE TABLE pg_catalog.pg_partitioned_table (partrelid oid, partstrat text, partattrs int2vector);

CREATE TABLE pg_catalog.pg_policy (
  oid oid, polname name, polrelid oid, polcmd text, polpermissive bool, polroles oid[],
  polqual text, polwithcheck text);

CREATE TABLE pg_catalog.pg_proc (
  oid oid, proname name, pronamespace oid, proowner oid, prolang oid, prokind text, prosecdef bool,
  proretset bool, provolatile text, proparallel text, pronargs smallint, prorettype oid,
  proargtypes oidvector, proallargtypes oid[], proargmodes text[], proargnames text[], prosrc text,
  proacl text[]);

CREATE TABLE pg_catalog.pg_publication (
  oid oid, pubname name, pubowner oid, puballtables bool, pubinsert bool, pubupdate bool,
  pubdelete bool, pubtruncate bool, pubviaroot bool);

CREATE TABLE pg_catalog.pg_publication_rel (oid oid, prpubid oid, prrelid oid);

CREATE TABLE pg_catalog.pg_range (rngtypid oid, rngsubtype oid);

CREATE TABLE pg_catalog.pg_rewrite (oid oid, rulename name, ev_class oid, ev_type text, ev_enabled text);

CREATE TABLE pg_catalog.pg_sequence (
  seqrelid oid, seqtypid oid, seqstart bigint, seqincrement bigint, seqmax bigint, seqmin bigint,
  seqcache bigint, seqcycle bool);

CREATE TABLE pg_catalog.pg_shdescription (objoid oid, classoid oid, description text);

CREATE TABLE pg_catalog.pg_statistic_ext (
  oid oid, stxrelid oid, stxname name, stxnamespace oid, stxowner oid, stxstattarget int,
  stxkeys int2vector, stxkind text[]);

CREATE TABLE pg_catalog.pg_trigger (
  oid oid, tgrelid oid, tgparentid oid, tgname name, tgfoid oid, tgtype smallint, tgenabled text,
  tgisinternal bool, tgconstraint oid);

CREATE VIEW pg_catalog.pg_am AS
SELECT oid::oid, amname, amtype
FROM (VALUES (2, 'iceberg', 't'), (3, 'dynamic', 't'), (403, 'btree', 'i')) AS am (oid, amname, amtype);

CREATE VIEW pg_catalog.pg_tablespace AS
SELECT 1663::oid AS oid, 'pg_default' AS spcname, 10::oid AS spcowner, NULL::text[] AS spcacl,
  NULL::text[] AS spcoptions;

CREATE VIEW pg_catalog.pg_user AS
SELECT rolname AS usename, oid AS usesysid, rolcreatedb AS usecreatedb, rolsuper AS usesuper,
  rolreplication AS userepl, rolbypassrls AS usebypassrls, rolpassword AS passwd,
  rolvaliduntil AS valuntil, rolconfig AS useconfig
FROM pg_catalog.pg_roles WHERE rolcanlogin;

CREATE VIEW pg_catalog.pg_tables AS
SELECT nspname AS schemaname, relname AS tablename, pg_get_userbyid(relowner) AS tableowner,
  NULL::name AS tablespace, relhasindex AS hasindexes, relhasrules AS hasrules,
  relhastriggers AS hastriggers, relrowsecurity AS rowsecurity
FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
WHERE relkind = 'r';

CREATE VIEW pg_catalog.pg_views AS
SELECT nspname AS schemaname, relname AS viewname, pg_get_userbyid(relowner) AS viewowner,
  pg_get_viewdef(c.oid) AS definition
FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
WHERE relkind = 'v';

CREATE VIEW pg_catalog.pg_indexes AS
SELECT nspname AS schemaname, c.relname AS tablename, i.relname AS indexname,
  NULL::name AS tablespace, pg_get_indexdef(i.oid) AS indexdef
FROM pg_catalog.pg_index JOIN pg_catalog.pg_class c ON c.oid = indrelid
  JOIN pg_catalog.pg_class i ON i.oid = indexrelid
  JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace;

CREATE TABLE information_schema.table_privileges (
  grantor name, grantee name, table_catalog name DEFAULT 'freshet', table_schema name,
  table_name name, privilege_type text, is_grantable text, with_hierarchy text DEFAULT 'NO');

CREATE VIEW information_schema.role_table_grants AS
SELECT * FROM information_schema.table_privileges WHERE grantee <> 'PUBLIC';

CREATE VIEW information_schema.schemata AS
SELECT current_database() AS catalog_name, nspname AS schema_name,
  pg_get_userbyid(nspowner) AS schema_owner
FROM pg_catalog.pg_namespace;

CREATE VIEW information_schema.tables AS
SELECT current_database() AS table_catalog, nspname AS table_schema, relname AS table_name,
  CASE relkind WHEN 'v' THEN 'VIEW' WHEN 'f' THEN 'FOREIGN' ELSE 'BASE TABLE' END AS table_type,
  CASE relam WHEN 2 THEN 'YES' ELSE 'NO' END AS is_insertable_into, 'NO' AS is_typed,
  NULL::text AS commit_action
FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
WHERE relkind <> 'i';

CREATE VIEW information_schema.views AS
SELECT current_database() AS table_catalog, schemaname AS table_schema, viewname AS table_name,
  definition AS view_definition, 'NONE' AS check_option, 'NO' AS is_updatable,
  'NO' AS is_insertable_into
FROM pg_catalog.pg_views;

CREATE VIEW information_schema.columns AS
SELECT current_database() AS table_catalog, nspname AS table_schema, relname AS table_name,
  attname AS column_name, attnum::int AS ordinal_position, adbin AS column_default,
  CASE WHEN attnotnull THEN 'NO' ELSE 'YES' END AS is_nullable,
  CASE WHEN typelem <> 0 THEN 'ARRAY' ELSE format_type(atttypid, NULL) END AS data_type,
  CASE WHEN typcategory = 'S' AND atttypmod > 0 THEN atttypmod - 4 END AS character_maximum_length,
  CASE WHEN typcategory = 'S' THEN coalesce(4 * (nullif(atttypmod, -1) - 4), 1073741824) END
    AS character_octet_length,
  CASE typname WHEN 'int2' THEN 16 WHEN 'int4' THEN 32 WHEN 'int8' THEN 64 WHEN 'float4' THEN 24
    WHEN 'float8' THEN 53 WHEN 'numeric' THEN (nullif(atttypmod, -1) - 4) / 65536 END
    AS numeric_precision,
  CASE WHEN typname = 'numeric' THEN 10 WHEN typcategory = 'N' THEN 2 END AS numeric_precision_radix,
  CASE WHEN typname = 'numeric' THEN (nullif(atttypmod, -1) - 4) % 65536
    WHEN typname IN ('int2', 'int4', 'int8') THEN 0 END AS numeric_scale,
  CASE WHEN typname = 'date' THEN 0 WHEN typcategory IN ('D', 'T') THEN 6 END AS datetime_precision,
  NULL::text AS interval_type, NULL::int AS interval_precision, NULL::name AS character_set_name,
  NULL::name AS collation_name, NULL::name AS domain_schema, NULL::name AS domain_name,
  current_database() AS udt_catalog, 'pg_catalog' AS udt_schema, typname AS udt_name,
  attnum::text AS dtd_identifier, 'NO' AS is_identity, NULL::text AS identity_generation,
  'NEVER' AS is_generated, NULL::text AS generation_expression,
  CASE relam WHEN 2 THEN 'YES' ELSE 'NO' END AS is_updatable
FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_class c ON c.oid = attrelid
  JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
  JOIN pg_catalog.pg_type t ON t.oid = atttypid
  LEFT JOIN pg_catalog.pg_attrdef ON adrelid = attrelid AND adnum = attnum
WHERE relkind <> 'i'
ORDER BY attrelid, attnum;

CREATE VIEW information_schema.table_constraints AS
SELECT current_database() AS constraint_catalog, nspname AS constraint_schema,
  conname AS constraint_name, current_database() AS table_catalog, nspname AS table_schema,
  relname AS table_name, 'PRIMARY KEY' AS constraint_type, 'NO' AS is_deferrable,
  'NO' AS initially_deferred, 'YES' AS enforced
FROM pg_catalog.pg_constraint JOIN pg_catalog.pg_class c ON c.oid = conrelid
  JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace;

CREATE VIEW information_schema.key_column_usage AS
SELECT current_database() AS constraint_catalog, nspname AS constraint_schema,
  conname AS constraint_name, current_database() AS table_catalog, nspname AS table_schema,
  relname AS table_name, attname AS column_name, array_position(conkey, attnum) AS ordinal_position,
  NULL::int AS position_in_unique_constraint
FROM pg_catalog.pg_constraint JOIN pg_catalog.pg_class c ON c.oid = conrelid
  JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
  JOIN pg_catalog.pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey);

CREATE VIEW information_schema.constraint_column_usage AS
SELECT table_catalog, table_schema, table_name, column_name, constraint_catalog, constraint_schema,
  constraint_name
FROM information_schema.key_column_usage;

CREATE TABLE information_schema.referential_constraints (
  constraint_catalog name, constraint_schema name, constraint_name name,
  unique_constraint_catalog name, unique_constraint_schema name, unique_constraint_name name,
  match_option text, update_rule text, delete_rule text);

CREATE TABLE information_schema.routines (
  specific_catalog name, specific_schema name, specific_name name, routine_catalog name,
  routine_schema name, routine_name name, routine_type text, data_type text,
  routine_definition text);

CREATE TABLE information_schema.sequences (
  sequence_catalog name, sequence_schema name, sequence_name name, data_type text);
