<#-- The statements that change tables and schemas, but not their rows. -->
<#macro action name>new Alteration(Alteration.Action.${name})</#macro>

StatementNode Alter() :
{
  Set<Modifier> modifiers = noModifiers(); Name name, newName; Alteration next;
  List<Alteration> all = new ArrayList<Alteration>();
}
{
  <ALTER>
  (
    ( <FOREIGN> <TABLE> | TableKind(modifiers) ) IfExists(modifiers) [ <ONLY> ] name = QualifiedName()
    (
      LOOKAHEAD({ atWord("rename") }) next = Rename() { all.add(next); }
    | LOOKAHEAD({ at(SET) && getToken(2).kind != LPAREN }) <SET> Keyword("schema")
      newName = SimpleName() { all.add(<@action "SET_SCHEMA"/>.newName(newName)); }
    | LOOKAHEAD({ modifiers.contains(Modifier.DYNAMIC) && at(SUSPEND, RESUME, AS) })
      next = DynamicAlteration() { all.add(next); }
    | LOOKAHEAD({ atWord("attach", "detach") }) next = PartitionMove(name) { all.add(next); }
    | next = Alteration() { all.add(next); } ( <COMMA> next = Alteration() { all.add(next); } )*
    )
    { return new AlterTableNode(source, name, all, modifiers); }
  | Keyword("schema") name = SimpleName() Keyword("rename") <TO> newName = SimpleName()
    { return new SchemaNode(source, SchemaNode.Action.RENAME, List.of(name, newName), modifiers); }
  )
}

Alteration Rename() : { Name name, newName; }
{
  <IDENTIFIER>
  (
    <TO> newName = SimpleName() { return <@action "RENAME"/>.newName(newName); }
  | [ <COLUMN> ] name = SimpleName() <TO> newName = SimpleName()
    { return <@action "RENAME_COLUMN"/>.name(name).newName(newName); }
  | <CONSTRAINT> { refuse("RENAME CONSTRAINT"); return null; }
  )
}

Alteration PartitionMove(Name parent) : { Token verb; Name table; CreatePartitionNode partition; }
{
  verb = <IDENTIFIER> <PARTITION> table = QualifiedName()
  [
    LOOKAHEAD({ "attach".equals(verb.image) })
    partition = PartitionBounds(table, parent, noModifiers())
    { return <@action "ATTACH"/>.partition(partition); }
  ]
  { return <@action "DETACH"/>.name(table); }
}

Alteration DynamicAlteration() : { QueryNode query; }
{
  <SUSPEND> { return <@action "SUSPEND"/>; }
| <RESUME> { return <@action "RESUME"/>; }
| <AS> query = QueryWithText() { return <@action "REDEFINE"/>.query(query); }
}

Alteration Alteration() :
{ Alteration result; Name name; List<Option> options; Set<Modifier> modifiers = noModifiers(); }
{
  (
    LOOKAHEAD({ atWord("owner") }) <IDENTIFIER> { refuse("OWNER TO beside another change"); result = null; }
  | Keyword("add") result = Addition(modifiers)
  | <DROP>
    (
      <CONSTRAINT> { result = <@action "DROP_CONSTRAINT"/>; }
    | [ <COLUMN> ] { result = <@action "DROP_COLUMN"/>; }
    )
    IfExists(modifiers) name = SimpleName() { result.name(name); } Cascade(modifiers)
  | <ALTER> [ <COLUMN> ] name = SimpleName() result = ColumnAlteration() { result.name(name); }
  | <SET> options = Options() { result = <@action "SET_OPTIONS"/>.options(options); }
  | <RESET> options = ResetOptions() { result = <@action "SET_OPTIONS"/>.options(options); }
  )
  { return result.modifiers(modifiers); }
}

/** Options without values. */
List<Option> ResetOptions() : { List<Name> names; List<Option> options = new ArrayList<Option>(); }
{
  names = ColumnNames()
  {
    for (Name name : names) {
      options.add(new Option(name, List.<String>of()));
    }
    return options;
  }
}

Alteration Addition(Set<Modifier> modifiers) :
{ ColumnDefinition column; List<KeyDefinition> keys = new ArrayList<KeyDefinition>(); }
{
  TableConstraint(keys) { return <@action "ADD_KEY"/>.key(keys.get(0)); }
| [ <COLUMN> ] IfNotExists(modifiers) column = ColumnDefinition(keys)
  { return <@action "ADD_COLUMN"/>.column(column).key(keys.isEmpty() ? null : keys.get(0)); }
}

Alteration ColumnAlteration() : { ExpressionText value = null; SqlType type; }
{
  LOOKAHEAD(2) <SET> <DEFAULT_> value = ExpressionWithText()
  { return <@action "SET_DEFAULT"/>.value(value); }
| LOOKAHEAD(2) <SET> <NOT> <NULL> { return <@action "SET_NOT_NULL"/>; }
| <DROP>
  (
    <DEFAULT_> { return <@action "SET_DEFAULT"/>; }
  | <NOT> <NULL> { return <@action "DROP_NOT_NULL"/>; }
  )
| [ <SET> Keyword("data") ] Keyword("type") type = Type()
  [ <COLLATE> Identifier() { checkCollation(); } ] [ <USING> value = ExpressionWithText() ]
  { return <@action "SET_TYPE"/>.type(type).value(value); }
}

ExpressionText ExpressionWithText() : { SqlNode value; Token first = getToken(1); }
{
  value = Expression() { return new ExpressionText(textFrom(first), value); }
}

SqlNode ExpressionEof() : { SqlNode value; }
{
  value = Expression() <EOF> { return value; }
}

StatementNode Comment() :
{ CommentNode.Subject subject; Name name, column = null; SqlIdentifier id; String text = null; }
{
  <IDENTIFIER> <ON>
  (
    TableKind(noModifiers()) name = QualifiedName() { subject = CommentNode.Subject.TABLE; }
  | <COLUMN> id = CompoundIdentifier()
    { subject = CommentNode.Subject.COLUMN; name = tableOf(id); column = name(token.image); }
  | LOOKAHEAD({ atWord("schema") }) <IDENTIFIER> name = SimpleName()
    { subject = CommentNode.Subject.SCHEMA; }
  | ( <IDENTIFIER> | <CONSTRAINT> )
    { refuse("COMMENT ON " + keyword()); subject = null; name = null; }
  )
  <IS> ( <STRING> { text = token.image; } | <NULL> )
  { return new CommentNode(source, subject, name, column, text); }
}

/** ANALYZE and VACUUM. */
StatementNode Maintenance() : { String tag; List<Name> tables = new ArrayList<Name>(); Name table; }
{
  ( <ANALYZE> | <IDENTIFIER> ) { tag = keyword(); }
  [ Options() ]
  (
    LOOKAHEAD({ at(FULL, ANALYZE) || atWord("freeze", "verbose") })
    ( <FULL> | <ANALYZE> | <IDENTIFIER> )
  )*
  [
    table = QualifiedName() [ ColumnNames() ] { tables.add(table); }
    ( <COMMA> table = QualifiedName() [ ColumnNames() ] { tables.add(table); } )*
  ]
  { return new NeedlessNode(source, tag, tables); }
}
