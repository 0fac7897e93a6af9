<#-- The statements about roles, owners and grants. -->

StatementNode Access() : { StatementNode node; List<Name> roles; Name role; }
{
  (
    <CREATE> node = CreateRole()
  | <DROP> node = DropRole()
  | <ALTER>
    (
      node = DefaultPrivileges()
    | LOOKAHEAD({ isRoleWord(getToken(1)) }) node = AlterRole()
    | node = OwnerChange()
    )
  | LOOKAHEAD({ atWord("reassign") }) <IDENTIFIER> Keyword("owned") <BY> roles = RoleNames() <TO>
    role = RoleName() { node = new OwnerNode(source, OwnerNode.Subject.ALL_OWNED, roles, role); }
  | node = Grant(null, null)
  )
  { return node; }
}

/** CURRENT_USER and its like keep their capitals, which no unquoted name has. */
Name RoleName() : { Name name; }
{
  ( <CURRENT_USER> | <CURRENT_ROLE> ) { return name(RoleNode.CURRENT_USER); }
| name = SimpleName() { return name; }
}

List<Name> RoleNames() : { List<Name> names = new ArrayList<Name>(); Name name; }
{
  name = RoleName() { names.add(name); } ( <COMMA> name = RoleName() { names.add(name); } )*
  { return names; }
}

StatementNode CreateRole() : { RoleNode.Options options = new RoleNode.Options(); Name name; }
{
  ( <USER> { options.word("login"); } | <GROUP> | <IDENTIFIER> ) name = SimpleName()
  RoleOptions(options)
  { return new RoleNode(source, RoleNode.Action.CREATE, List.of(name), options); }
}

StatementNode AlterRole() : { RoleNode.Options options = new RoleNode.Options(); Name name; }
{
  ( <USER> | <GROUP> | <IDENTIFIER> ) name = RoleName()
  (
    LOOKAHEAD({ atWord("rename") }) <IDENTIFIER> <TO> { options.newName(SimpleName()); }
  | ( <SET> | <RESET> ) { refuse("a setting of a role"); }
  | RoleOptions(options)
  )
  { return new RoleNode(source, RoleNode.Action.ALTER, List.of(name), options); }
}

void RoleOptions(RoleNode.Options options) : {}
{
  [ <WITH> ]
  (
    <IN> ( <GROUP> | Keyword("role") ) { options.groups(RoleNames()); }
  | LOOKAHEAD({ atWord("password") }) <IDENTIFIER>
    ( <STRING> { options.password(token.image); } | <NULL> { options.password(""); } )
  | <IDENTIFIER> { if (!options.word(token.image)) { refuse("the role option " + keyword()); } }
  )*
}

StatementNode DropRole() : { Set<Modifier> modifiers = noModifiers(); List<Name> names; }
{
  ( <USER> | <GROUP> | <IDENTIFIER> ) IfExists(modifiers) names = RoleNames()
  {
    RoleNode.Action action = modifiers.isEmpty() ? RoleNode.Action.DROP : RoleNode.Action.DROP_IF_EXISTS;
    return new RoleNode(source, action, names, new RoleNode.Options());
  }
}

StatementNode OwnerChange() : { OwnerNode.Subject subject; Name name, role; }
{
  (
    LOOKAHEAD({ atWord("schema") }) <IDENTIFIER> name = SimpleName()
    { subject = OwnerNode.Subject.SCHEMA; }
  | ( [ <DYNAMIC> ] <TABLE> | <VIEW> ) [ <ONLY> ] name = QualifiedName()
    { subject = OwnerNode.Subject.TABLE; }
  )
  Keyword("owner") <TO> role = RoleName()
  { return new OwnerNode(source, subject, List.of(name), role); }
}

StatementNode DefaultPrivileges() :
{ List<Name> creators = List.of(), schemas = List.of(); StatementNode node; }
{
  <DEFAULT_> Keyword("privileges")
  (
    <FOR> ( <USER> | Keyword("role") ) creators = RoleNames()
  | <IN> Keyword("schema") schemas = RoleNames()
  )*
  node = Grant(creators, schemas) { return node; }
}

/** The lists are null unless this is part of ALTER DEFAULT PRIVILEGES. */
StatementNode Grant(List<Name> creators, List<Name> schemas) :
{
  GrantNode.Action action; GrantNode.Subject subject = GrantNode.Subject.ROLES;
  List<Name> granted = new ArrayList<Name>(), objects = List.of(), grantees;
}
{
  ( <GRANT> { action = GrantNode.Action.GRANT; } | Keyword("revoke") { action = GrantNode.Action.REVOKE; } )
  Granted(granted) ( <COMMA> Granted(granted) )*
  (
    LOOKAHEAD({ creators != null }) <ON>
    (
      LOOKAHEAD({ atWord("tables") }) <IDENTIFIER>
    | <IDENTIFIER> { refuse("a privilege on " + keyword()); }
    )
    { subject = GrantNode.Subject.NEW_TABLES; objects = schemas; }
  | <ON>
    (
      <ALL>
      (
        LOOKAHEAD({ atWord("tables") }) <IDENTIFIER>
      | <IDENTIFIER> { refuse("a privilege on " + keyword()); }
      )
      <IN> Keyword("schema") { subject = GrantNode.Subject.ALL_TABLES; }
    | LOOKAHEAD({ atKindOfObject("schema") }) <IDENTIFIER> { subject = GrantNode.Subject.SCHEMAS; }
    | LOOKAHEAD({ atKindOfObject("database") }) <IDENTIFIER> { subject = GrantNode.Subject.DATABASE; }
    | [ LOOKAHEAD(2) [ <DYNAMIC> ] <TABLE> ] { subject = GrantNode.Subject.TABLES; }
    )
    objects = QualifiedNames()
  | {}
  )
  (
    LOOKAHEAD({ action == GrantNode.Action.GRANT }) <TO> grantees = RoleNames()
    [ <WITH> { refuse("passing on the right to grant"); } ]
  | LOOKAHEAD({ action == GrantNode.Action.REVOKE }) <FROM> grantees = RoleNames()
    Cascade(noModifiers())
  )
  {
    return new GrantNode(
        source, action, subject, granted, objects, grantees, creators == null ? List.<Name>of() : creators);
  }
}

/** A privilege or a role. */
void Granted(List<Name> granted) : {}
{
  Label() { granted.add(name(token.image)); }
  [ LOOKAHEAD({ token.kind == ALL && atWord("privileges") }) <IDENTIFIER> ]
  [ <LPAREN> { refuse("a privilege on a column"); } ]
}
