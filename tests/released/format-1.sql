-- A database as format version 1 wrote it. Never change this file.
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'acta','m001_log','2026-12-25 03:24:17.611110+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'acta','m002_access','2026-12-25 03:24:17.611788+00:00');
CREATE TABLE accounts (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL UNIQUE,
            password_hash TEXT NOT NULL,
            session_key TEXT NOT NULL UNIQUE,
            is_owner INTEGER NOT NULL
        );
INSERT INTO "accounts" VALUES('dn6av37stq','Olga','olga','$argon2id$v=19$m=19456,t=2,p=1$jC+KdStiwnnW7jjW3iL8Vw$H72yKbJS5hV1WOtPCZYLFfc3LJCCxZSipKVkVLkQnjg','SJnFgBcsrahr_w71Hagc1pDR_KMaW737',1);
INSERT INTO "accounts" VALUES('ux7ysrhxuh','Eva','eva','$argon2id$v=19$m=19456,t=2,p=1$Phcrfbi2SyRKLEwwPmzpgg$TmU+0cmSsUXQqLPLUETTcezGIKE+pAiEVYRERc5KGvU','Yzt7TACeUfm6g89j1EHrZy6ey4JFWMGl',0);
CREATE TABLE card_sets (digest TEXT PRIMARY KEY, cards TEXT NOT NULL);
INSERT INTO "card_sets" VALUES('e37f7b2febf796027edfada9e34f6a487c3222ccb80d669540b2b213b4fef46a','[{"agresor":4,"bandera":"Norte","defensor":2,"especie":"Humano","genera":"2 fe","nombre":"Monje","numero":"1","tipo":"entidad","vitalidad":5},{"agresor":3,"bandera":"Sur","defensor":3,"especie":"Bestia","genera":"1 alma","nombre":"Lobo","numero":"2","tipo":"entidad","vitalidad":4},{"agresor":3,"bandera":"Norte","defensor":4,"especie":"Humano","genera":"1 devocion","nombre":"Guardia","numero":"3","tipo":"entidad","vitalidad":4},{"agresor":1,"bandera":"Sur","defensor":0,"especie":"Humano","genera":"1 fe, 1 incoloro","nombre":"Novicio","numero":"4","tipo":"entidad","vitalidad":2},{"agresor":10,"bandera":"Norte","defensor":0,"especie":"Bestia","nombre":"Gigante","numero":"5","tipo":"entidad","vitalidad":10},{"agresor":6,"bandera":"Norte","defensor":1,"especie":"Máquina","genera":"1 conocimiento","habilidades":["PENETRAR"],"nombre":"Ariete","numero":"6","tipo":"entidad","vitalidad":3},{"agresor":2,"bandera":"Sur","defensor":0,"especie":"Bestia","genera":"1 karma","habilidades":["INFECCIÓN"],"nombre":"Rata","numero":"7","tipo":"entidad","vitalidad":1},{"bandera":"Sur","defensor":1,"especie":"Humano","genera":"2 conocimiento","nombre":"Ermitaño","numero":"8","tipo":"entidad","vitalidad":3},{"agresor":1,"bandera":"Norte","defensor":1,"especie":"Humano","genera":"1 conocimiento","habilidades":["IGN AL BAJAR: Roba 1 carta."],"nombre":"Escriba","numero":"9","tipo":"entidad","vitalidad":2},{"agresor":2,"bandera":"Sur","defensor":1,"especie":"Humano","genera":"1 karma","habilidades":["IGN AL COLOCARSE: Inflige 2 de daño a 1 Entidad enemiga."],"nombre":"Arquera","numero":"10","tipo":"entidad","vitalidad":2},{"agresor":1,"bandera":"Norte","defensor":0,"especie":"Humano","genera":"1 fe","habilidades":["IGN AL MORIR: Si murió por agresión: Inflige 3 de daño a tu oponente.","IGN AL SEPULTARSE: Genera 1 ALMA."],"nombre":"Mártir","numero":"11","tipo":"entidad","vitalidad":1},{"agresor":2,"bandera":"Sur","defensor":0,"especie":"Bestia","habilidades":["Cadáver/ BÁSICO: Paga 1 ALMA; revive esta carta.","IGN AL REVIVIR: Gana 2 de VIDA."],"nombre":"Fénix","numero":"12","tipo":"entidad","vitalidad":2},{"agresor":2,"bandera":"Norte","defensor":0,"especie":"Bestia","genera":"1 karma","habilidades":["IGN AL AGREDIR: Esta carta gana 2 de Poder Agresor hasta el fin del turno."],"nombre":"Furia","numero":"13","tipo":"entidad","vitalidad":3},{"agresor":2,"bandera":"Norte","defensor":2,"especie":"Humano","genera":"1 devocion","habilidades":["Entidad/ PASIVO: Cada Entidad de especie Humano tuya gana 1 de Poder Agresor y cada Entidad de especie Humano tuya gana 1 de Vitalidad."],"nombre":"Capitana","numero":"14","tipo":"entidad","vitalidad":3},{"agresor":1,"bandera":"Sur","defensor":1,"especie":"Humano","genera":"1 fe","habilidades":["Entidad/ BÁSICO: Cura 2 de daño a 1 Entidad tuya."],"nombre":"Curandera","numero":"15","tipo":"entidad","vitalidad":3},{"agresor":1,"bandera":"Sur","defensor":0,"especie":"Máquina","habilidades":["Mano/ INMEDIATO: Inflige 1 de daño a 1 Entidad."],"nombre":"Chispa","numero":"16","tipo":"entidad","vitalidad":1},{"agresor":2,"bandera":"Norte","defensor":2,"especie":"Humano","habilidades":["Mano/ RESPUESTA: [Fase de agresión] Cuando tu oponente agrede: Sepulta esta carta; la carta agredida gana 3 de Poder Defensor hasta el fin del turno."],"nombre":"Escolta","numero":"17","tipo":"entidad","vitalidad":2},{"agresor":1,"bandera":"Norte","defensor":2,"especie":"Máquina","habilidades":["Entidad/ RESPUESTA: Inflige 1 de daño a tu oponente."],"nombre":"Centinela","numero":"18","tipo":"entidad","vitalidad":3},{"agresor":1,"bandera":"Sur","defensor":1,"especie":"Humano","genera":"1 karma","habilidades":["IGN AL BAJAR: Paga 1 KARMA; roba 2 cartas."],"nombre":"Mercader","numero":"19","tipo":"entidad","vitalidad":2},{"agresor":2,"bandera":"Sur","defensor":0,"especie":"Bestia","habilidades":["Sepultura/ BÁSICO: Paga 2 de VIDA; coloca esta carta como Cadáver."],"nombre":"Sombra","numero":"20","tipo":"entidad","vitalidad":2},{"agresor":1,"bandera":"Sur","defensor":1,"especie":"Humano","habilidades":["Entidad/ BÁSICO: Mira la mano de tu oponente y adivina su próxima jugada."],"nombre":"Oráculo","numero":"21","tipo":"entidad","vitalidad":2},{"agresor":7,"bandera":"Norte","defensor":3,"especie":"Humano","habilidades":["Mano/ BÁSICO: Sepulta 2 Cadáveres tuyos; coloca esta carta.","IGN AL COLOCARSE: Inflige 1 de daño a cada Entidad enemiga.","IGN AL BAJAR: Gana 9 de VIDA."],"nombre":"Rey Hueco","numero":"22","tipo":"jefe","vitalidad":7},{"defensor":3,"nombre":"Muro","numero":"23","tipo":"estructura","vitalidad":4},{"defensor":0,"genera":"1 fe","habilidades":["Entidad/ PASIVO: [Inicio del Turno] Genera 1 FE."],"nombre":"Altar","numero":"24","tipo":"estructura","vitalidad":3},{"defensor":0,"habilidades":["Entidad/ PASIVO: [Fin del Turno] Inflige 1 de daño a tu oponente.","Entidad/ SEPULTAR: Roba 1 carta."],"nombre":"Pira","numero":"25","tipo":"estructura","vitalidad":2},{"defensor":1,"genera":"1 conocimiento","habilidades":["Unida/ PASIVO: El Portador gana 2 de Poder Agresor."],"nombre":"Espada","numero":"26","tipo":"herramienta","vitalidad":2},{"defensor":2,"habilidades":["Unida/ PASIVO: El Portador gana 2 de Vitalidad.","IGN AL SEPULTARSE: Gana 1 de VIDA."],"nombre":"Coraza","numero":"27","tipo":"herramienta","vitalidad":2},{"agresor":5,"costo":"2 alma","defensor":2,"especie":"Espíritu","habilidades":["Entidad/ BÁSICO: Une 1 Cadáver tuyo a esta carta como Recipiente."],"nombre":"Espectro","numero":"28","tipo":"intangible","vitalidad":4},{"agresor":6,"costo":"1 fe, 2 incoloro","defensor":3,"especie":"Ángel","habilidades":["PENETRAR"],"nombre":"Serafín","numero":"29","tipo":"intangible","vitalidad":5},{"costo":"1 fe","habilidades":["Inflige 3 de daño a 1 Entidad."],"nombre":"Rayo","numero":"30","tipo":"milagro"},{"costo":"1 fe","habilidades":["Intangible/ RESPUESTA: Cuando tu oponente agrede: Niega la agresión."],"nombre":"Alto","numero":"31","tipo":"milagro"},{"costo":"1 conocimiento","habilidades":["Intangible/ RESPUESTA: Niega la activación."],"nombre":"Silencio","numero":"32","tipo":"milagro"},{"costo":"1 devocion","habilidades":["Intangible/ RESPUESTA: 1 Entidad tuya gana 3 de Vitalidad hasta el fin del turno."],"nombre":"Amparo","numero":"33","tipo":"milagro"},{"costo":"1 karma","habilidades":["Intangible/ RESPUESTA: Devuelve 1 Entidad a la Mano."],"nombre":"Destierro","numero":"34","tipo":"milagro"},{"costo":"2 fe","habilidades":["Revive 1 Cadáver tuyo."],"nombre":"Resurrección","numero":"35","tipo":"milagro"},{"costo":"2 incoloro","habilidades":["Pierde 3 de VIDA, luego inflige 3 de daño a tu oponente."],"nombre":"Cataclismo","numero":"36","tipo":"milagro"},{"costo":"1 incoloro","habilidades":["Busca 1 Entidad de especie Bestia en tu Mazo Tangible."],"nombre":"Llamado","numero":"37","tipo":"milagro"},{"costo":"1 karma","habilidades":["Roba 1 carta.","Unida/ PASIVO: La carta Maldita gana 3 de Poder Agresor.","Unida/ PASIVO: [Fin del Turno] Pierde 2 de VIDA."],"nombre":"Pacto","numero":"38","tipo":"maldicion"},{"costo":"1 incoloro","habilidades":["Unida/ PASIVO: La carta Maldita no puede agredir."],"nombre":"Cadenas","numero":"39","tipo":"maldicion"},{"costo":"1 alma","habilidades":["Intangible/ RESPUESTA: Una niebla espesa confunde a quien agrede."],"nombre":"Bruma","numero":"40","tipo":"milagro"}]');
CREATE TABLE entries (
            match TEXT NOT NULL REFERENCES matches (id),
            seq INTEGER NOT NULL,
            after INTEGER,
            replaces INTEGER,
            client_id TEXT,
            kind TEXT NOT NULL,
            version INTEGER NOT NULL,
            body TEXT NOT NULL,
            facts TEXT NOT NULL,
            author TEXT NOT NULL,
            at TEXT NOT NULL,
            nonce TEXT NOT NULL,
            previous TEXT,
            hash TEXT NOT NULL,
            PRIMARY KEY (match, seq)
        );
INSERT INTO "entries" VALUES('msc7t9v3f9',0,NULL,NULL,NULL,'start',1,'{"cards":"e37f7b2febf796027edfada9e34f6a487c3222ccb80d669540b2b213b4fef46a","engine":1,"headers":[["Torneo","d9c3b180980f0d74ed9e65f4e4f1074c60759e9ebd269e9b60c603c4bbd815a1"],["Ronda","65eb739eae0ebdfcea02db72a058852682837e3eeb497f0113e426a70a89452e"],["Mesa","607d18d833f46513b811020ca03e077f7f912e1a68b116b289a0866aac288c3e"],["A","c0309c7c5a1d4fbb86a31693a45a6dbfacbd0e0943f6150a6ded9c017ba1b024"],["B","c2dc29f0a944bdc5db44be35bccba489181088cba0a691b01d6773971f4c9eb6"],["Juez","733ad38c6e90bd80a794305c6f334f4ea1c4ce709b4539d120348fdd15c081fa"]],"lists":{"A":{"apoyo":["Lobo","Lobo","Lobo","Curandera","Curandera","Curandera","Silencio","Silencio","Alto","Muro"],"intangible":["Serafín","Serafín","Rayo","Rayo","Rayo","Alto","Alto","Llamado"],"tangible":["Monje","Monje","Monje","Guardia","Guardia","Guardia","Novicio","Novicio","Novicio","Gigante","Gigante","Gigante","Ariete","Ariete","Ariete","Escriba","Escriba","Escriba","Capitana","Capitana","Capitana","Escolta","Escolta","Rey Hueco","Muro","Muro","Altar","Altar","Espada","Espada"]},"B":{"apoyo":["Gigante","Gigante","Gigante","Centinela","Centinela","Centinela","Cadenas","Cadenas","Amparo","Amparo"],"intangible":["Espectro","Espectro","Espectro","Destierro","Destierro","Pacto","Pacto","Cataclismo"],"tangible":["Lobo","Lobo","Lobo","Rata","Rata","Rata","Arquera","Arquera","Arquera","Mártir","Mártir","Mártir","Fénix","Fénix","Fénix","Furia","Furia","Furia","Chispa","Chispa","Chispa","Mercader","Mercader","Sombra","Sombra","Rey Hueco","Pira","Pira","Coraza","Coraza"]}},"position":[["Turno","3"],["Juega","A"],["Fase","nucleo_1"],["Recursos A","1 conocimiento, 3 fe"],["Mano A","\"Espada\", \"Escriba\", \"Novicio\""],["Tangible A","\"Lobo\", \"Monje\", 3 ocultas"],["Intangible A","\"Silencio\", \"Llamado\", \"Resurrección\""],["Recursos B","1 fe, 1 conocimiento"],["Intangible B","\"Alto\", \"Silencio\""],["Agresor A","\"Monje\", \"Rata\", \"Oráculo\", \"Fénix\" (cadáver)"],["Agresor B","\"Mártir\""],["Defensor B","\"Guardia\""]],"readings":{"cambio":"por_carta","contragolpe":"desde_agresor","dano":"se_cura","defienden":"todas","escudo":"en_defensor","igniciones":"activo_primero","incoloro":"generico","inmediato":"en_nucleo","maldecir":"propias","objetivo":"libre","penetrar":"vitalidad","recipiente":"por_habilidad","respuestas":"en_cadena","sin_mazo":"al_vaciarse","unir":"libre"},"seed":null}','[["AsaltoStarted","4.2:book",1],["TurnStarted","4.2:book",3,"A"],["PhaseEntered","4.2:book","nucleo_1"],["RecursoChanged","4.2:book","A","conocimiento",1,null],["RecursoChanged","4.2:book","A","fe",3,null],["PileSet","4.2:book","A","mano",["Espada","Escriba","Novicio"]],["PileSet","4.2:book","A","tangible",["Lobo","Monje",null,null,null]],["PileSet","4.2:book","A","intangible",["Silencio","Llamado","Resurrección"]],["RecursoChanged","4.2:book","B","fe",1,null],["RecursoChanged","4.2:book","B","conocimiento",1,null],["PileSet","4.2:book","B","mano",[]],["PileSet","4.2:book","B","tangible",[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]],["PileSet","4.2:book","B","intangible",["Alto","Silencio"]],["Shown","4.2:book",1,"Monje","A","sepultura",true],["Placed","4.2:book",1,"agresor",false,0,null],["Shown","4.2:book",2,"Rata","A","sepultura",true],["Placed","4.2:book",2,"agresor",false,0,null],["Shown","4.2:book",3,"Oráculo","A","sepultura",true],["Placed","4.2:book",3,"agresor",false,0,null],["Shown","4.2:book",4,"Fénix","A","sepultura",true],["Placed","4.2:book",4,"agresor",true,0,null],["Shown","4.2:book",5,"Mártir","B","sepultura",true],["Placed","4.2:book",5,"agresor",false,0,null],["Shown","4.2:book",6,"Guardia","B","sepultura",true],["Placed","4.2:book",6,"defensor",false,0,null]]','import','2026-12-25T03:24:17.727Z','c6683a39b483cf559cbb99a1f6df5b79',NULL,'615b74448242895fa645b98a7b9962f7e40e141928d30494f55f0bbd421378ac');
INSERT INTO "entries" VALUES('msc7t9v3f9',1,0,NULL,NULL,'move',1,'{"cards":[7,2],"implied":0,"line":"A une \"Espada\" a \"Rata\"","note":"bcc424f7d9f05877c07b8fc3a12418f0459fdfa421bfece26f9a36b0af9fe2eb"}','[["Shown","4.2:book",7,"Espada","A","mano",false],["Announced","6.3:book","join","A",7,0],["Joined","6.3:book",7,2,false,null],["Modified","10.7:book",2,"agresor",2,"pasivo",7,[1,0]],["WindowOpened","9.1:ours","B"]]','import','2026-12-25T03:24:17.727Z','2100649934bc3d7998e20959bf836288','615b74448242895fa645b98a7b9962f7e40e141928d30494f55f0bbd421378ac','a77377ae8ffabe06dd8285fcc52e4fdc408b8a1477b149d1e114049972b90c48');
INSERT INTO "entries" VALUES('msc7t9v3f9',2,1,NULL,NULL,'move',1,'{"cards":[8],"implied":2,"line":"A baja \"Escriba\" en defensor"}','[["WindowClosed","9.2:ours","B","implied"],["Resolved","9.3:respuestas"],["Shown","4.2:book",8,"Escriba","A","mano",false],["Announced","6.1:book","bajada","A",8,0],["BajadaUsed","6.1:book","A",false],["Placed","6.1:book",8,"defensor",false,3,null],["RecursoChanged","5.1:book","A","conocimiento",1,8],["TriggerFired","10.8:book",1,8,1,null,false],["WindowOpened","9.1:ours","B"]]','import','2026-12-25T03:24:17.727Z','5ca041ab4534be71848a2b183cb1f347','a77377ae8ffabe06dd8285fcc52e4fdc408b8a1477b149d1e114049972b90c48','e909be724b3a096587e736e4cb7c39d540ab6bb16c1a7a33b12f63e0032c5f74');
INSERT INTO "entries" VALUES('msc7t9v3f9',3,2,NULL,NULL,'move',1,'{"cards":[9],"implied":7,"line":"A baja \"Novicio\" en agresor"}','[["WindowClosed","9.2:ours","B","implied"],["Resolved","9.3:respuestas"],["TriggerEnded","10.9:igniciones",1,8,1,"announced",true],["WindowOpened","9.1:ours","B"],["WindowClosed","9.2:ours","B","implied"],["Drew","10.11:ours","A","Lobo",8],["Resolved","9.3:respuestas"],["Shown","4.2:book",9,"Novicio","A","mano",false],["Announced","6.1:book","bajada","A",9,0],["BajadaUsed","6.1:book","A",false],["Placed","6.1:book",9,"agresor",false,3,null],["RecursoChanged","5.1:book","A","fe",1,9],["RecursoChanged","5.1:book","A","incoloro",1,9],["WindowOpened","9.1:ours","B"],["RuleBroken","6.1:book","A","second_bajada","6.1",[],0,[]]]','import','2026-12-25T03:24:17.727Z','869d55db1169a892de763dad5aa47b9f','e909be724b3a096587e736e4cb7c39d540ab6bb16c1a7a33b12f63e0032c5f74','e075eb57a4e8c75264009a640ac7d9125168561e25ea039ea070addc81bed523');
INSERT INTO "entries" VALUES('msc7t9v3f9',4,3,NULL,NULL,'move',1,'{"cards":[10],"implied":2,"line":"A activa \"Llamado\" sobre \"Gigante\" pagando 1 incoloro"}','[["WindowClosed","9.2:ours","B","implied"],["Resolved","9.3:respuestas"],["Shown","4.2:book",10,"Llamado","A","intangible",false],["Announced","6.6:book","milagro","A",10,1],["Chose","10.4:ours",[[]],[],["Gigante"],null],["RecursoChanged","5.2:book","A","incoloro",-1,10],["Moved","6.6:book",10,"sepultura",null],["Followed","10.11:ours"],["WindowOpened","9.1:ours","B"]]','import','2026-12-25T03:24:17.727Z','849b45eee8b51c2d2a18f26bc6492596','e075eb57a4e8c75264009a640ac7d9125168561e25ea039ea070addc81bed523','731173fe1f56c5690538be9734612ec74854a6f3e7d71849e988a089b42ff891');
INSERT INTO "entries" VALUES('msc7t9v3f9',5,4,NULL,NULL,'move',1,'{"cards":[11,4],"implied":4,"line":"A activa \"Resurrección\" sobre \"Fénix\""}','[["WindowClosed","9.2:ours","B","implied"],["Searched","10.11:ours","A","Gigante",true,10],["Shuffled","10.11:ours","A","tangible",[null,null,null]],["Resolved","9.3:respuestas"],["Shown","4.2:book",11,"Resurrección","A","intangible",false],["Announced","6.6:book","milagro","A",11,1],["Chose","10.4:ours",[[4]],[],[],null],["RecursoChanged","5.2:book","A","fe",-2,11],["Moved","6.6:book",11,"sepultura",null],["Followed","10.11:ours"],["WindowOpened","9.1:ours","B"]]','import','2026-12-25T03:24:17.727Z','a9edbf09253077dce59a010b23ce305a','731173fe1f56c5690538be9734612ec74854a6f3e7d71849e988a089b42ff891','bc2e497809781de7e561c9abc25a2ca0ac93f1e7615f6d9e8cec0690746b4ffb');
INSERT INTO "entries" VALUES('msc7t9v3f9',6,5,NULL,NULL,'move',1,'{"cards":[4],"implied":9,"line":"A cambia \"Fénix\""}','[["WindowClosed","9.2:ours","B","implied"],["Revived","8.4:ours",4,11],["TriggerFired","10.8:book",2,4,2,null,false],["Resolved","9.3:respuestas"],["TriggerEnded","10.9:igniciones",2,4,2,"announced",true],["WindowOpened","9.1:ours","B"],["WindowClosed","9.2:ours","B","implied"],["VidaChanged","10.11:ours","A",2,4],["Resolved","9.3:respuestas"],["Announced","6.8:book","switch","A",4,0],["Switched","6.8:book",4,"defensor",true,null],["WindowOpened","9.1:ours","B"]]','import','2026-12-25T03:24:17.728Z','b6cbb5f4417dcc027be1c50bbe04d69b','bc2e497809781de7e561c9abc25a2ca0ac93f1e7615f6d9e8cec0690746b4ffb','a0d92e9a05d2ad8a263f1da887c4d3df7063d24650dfc59648c3af369398214e');
INSERT INTO "entries" VALUES('msc7t9v3f9',7,6,NULL,NULL,'move',1,'{"cards":[3],"implied":2,"line":"A activa \"Oráculo\""}','[["WindowClosed","9.2:ours","B","implied"],["Resolved","9.3:respuestas"],["Announced","10.1:book","ability","A",3,1],["AbilityUsed","10.2:book",3,1],["WindowOpened","9.1:ours","B"]]','import','2026-12-25T03:24:17.728Z','c058dc3f276be00dc21bdf1f357f9a52','a0d92e9a05d2ad8a263f1da887c4d3df7063d24650dfc59648c3af369398214e','69a401217fc53301433bf954e32fb58e9d37629fc626ebf67f4d4b12a6c38b03');
INSERT INTO "entries" VALUES('msc7t9v3f9',8,7,NULL,NULL,'move',1,'{"cards":[1,1],"implied":2,"line":"A aplica: \"Monje\" gana 1 de Vitalidad hasta el fin del turno y cura 1 de daño a \"Monje\""}','[["WindowClosed","9.2:ours","B","implied"],["Paused","10.11:book",3,1],["EnteredByHand","10.11:ours","A",3],["Modified","10.11:ours",1,"vitalidad",1,"turn",3,null],["Skipped","10.11:ours",1,3]]','import','2026-12-25T03:24:17.728Z','d875acddf8b7e84cc787bb3146552b0a','69a401217fc53301433bf954e32fb58e9d37629fc626ebf67f4d4b12a6c38b03','1a8f5a08705685dcd22a479d51263a2597fe2f74fba1295f495e21ef65647ffb');
INSERT INTO "entries" VALUES('msc7t9v3f9',9,8,NULL,NULL,'move',1,'{"cards":[1,6],"implied":3,"line":"A agrede con \"Monje\" a \"Guardia\""}','[["Resumed","10.11:book"],["Resolved","9.3:respuestas"],["PhaseEntered","3.1:book","agresion"],["Announced","7.7:book","attack","A",1,0],["AgresionDeclared","7.7:book",1,6,"B"],["WindowOpened","9.1:ours","B"]]','import','2026-12-25T03:24:17.728Z','537c293ff000185c70945df0b6edea63','1a8f5a08705685dcd22a479d51263a2597fe2f74fba1295f495e21ef65647ffb','7bfdba7cf8e8d6ef2c1ddf725a166b0a3b962f6602a1092eb94eeca2bed886c9');
INSERT INTO "entries" VALUES('msc7t9v3f9',10,9,NULL,NULL,'move',1,'{"cards":[3,6],"implied":5,"line":"A agrede con \"Oráculo\" a \"Guardia\""}','[["WindowClosed","9.2:ours","B","implied"],["Resolved","9.3:respuestas"],["AgresionStruck","7.7:book"],["Shielded","7.8:book",6,4,1],["AgresionEnded","7.7:book"],["Announced","7.7:book","attack","A",3,0],["AgresionDeclared","7.7:book",3,6,"B"],["WindowOpened","9.1:ours","B"]]','import','2026-12-25T03:24:17.728Z','c35caf1f3ac2cf9fc8e6286c4ad5363b','7bfdba7cf8e8d6ef2c1ddf725a166b0a3b962f6602a1092eb94eeca2bed886c9','c4d554fb92a69ee660144d2614009f215f42707403a68605a4c0aabca983764e');
INSERT INTO "entries" VALUES('msc7t9v3f9',11,10,NULL,NULL,'move',1,'{"cards":[12],"implied":0,"line":"B responde \"Alto\""}','[["WindowClosed","9.2:ours","B","response"],["Shown","4.2:book",12,"Alto","B","intangible",false],["Announced","9.2:book","milagro","B",12,1],["RecursoChanged","5.2:book","B","fe",-1,12],["Moved","6.6:book",12,"sepultura",null],["Followed","10.11:ours"],["WindowOpened","9.3:respuestas","A"]]','import','2026-12-25T03:24:17.728Z','090fbd8b72ab8106bff04583e4d7780e','c4d554fb92a69ee660144d2614009f215f42707403a68605a4c0aabca983764e','484f892b3059fc988ef459727bc04e0d5899f6314bbedd69049201dc15dbd32b');
INSERT INTO "entries" VALUES('msc7t9v3f9',12,11,NULL,NULL,'move',1,'{"cards":[2,5],"implied":5,"line":"A agrede con \"Rata\" a \"Mártir\""}','[["WindowClosed","9.2:ours","A","implied"],["AgresionFell","9.5:ours",true,12],["Resolved","9.3:respuestas"],["Resolved","9.3:respuestas"],["AgresionEnded","7.7:book"],["Announced","7.7:book","attack","A",2,0],["AgresionDeclared","7.7:book",2,5,"B"],["WindowOpened","9.1:ours","B"]]','import','2026-12-25T03:24:17.728Z','02b3f6af7c17152ed3ffecd8b948b0e6','484f892b3059fc988ef459727bc04e0d5899f6314bbedd69049201dc15dbd32b','21b7b7574e1fe3a199eb47df537e1bf2b619b5a06b855dc8bf4273da8278fa58');
INSERT INTO "entries" VALUES('msc7t9v3f9',13,12,NULL,NULL,'move',1,'{"cards":[5],"implied":9,"line":"B resuelve \"Mártir\""}','[["WindowClosed","9.2:ours","B","implied"],["Resolved","9.3:respuestas"],["AgresionStruck","7.7:book"],["DamageChanged","7.8:book",5,4,2],["Infected","7.11:book",5,2],["DamageChanged","7.9:contragolpe",2,1,5],["Died","8.1:book",2,true,true,null],["Died","8.1:book",5,true,true,null],["TriggerFired","10.8:book",3,5,1,null,true],["TriggerEnded","10.9:igniciones",3,5,1,"announced",false],["WindowOpened","9.1:ours","A"]]','import','2026-12-25T03:24:17.728Z','b690f0fff2ac5a74bbde7d302994d52d','21b7b7574e1fe3a199eb47df537e1bf2b619b5a06b855dc8bf4273da8278fa58','6e1d539b50f878a8612a3aef700535eac4b9b05cba782da314e1d4b1236914cd');
INSERT INTO "entries" VALUES('msc7t9v3f9',14,13,NULL,NULL,'move',1,'{"cards":[13],"implied":0,"line":"A responde \"Silencio\""}','[["WindowClosed","9.2:ours","A","response"],["Shown","4.2:book",13,"Silencio","A","intangible",false],["Announced","9.2:book","milagro","A",13,1],["RecursoChanged","5.2:book","A","conocimiento",-1,13],["Moved","6.6:book",13,"sepultura",null],["Followed","10.11:ours"],["WindowOpened","9.3:respuestas","B"]]','import','2026-12-25T03:24:17.728Z','de0dc969d7e16ef2db1f50837ca103dd','6e1d539b50f878a8612a3aef700535eac4b9b05cba782da314e1d4b1236914cd','a2a7339019c6c6b31bc0c25d1572dd077fc5e5f8f821e323e3f55f234f80d549');
INSERT INTO "entries" VALUES('msc7t9v3f9',15,14,NULL,NULL,'move',1,'{"cards":[],"implied":0,"line":"B pasa"}','[["WindowClosed","9.2:ours","B","pass"],["Negated","9.5:ours",0,5,13],["Resolved","9.3:respuestas"],["Resolved","9.3:respuestas"],["AgresionEnded","7.7:book"]]','import','2026-12-25T03:24:17.728Z','4674a1184ced1124707ea456ec49f9d5','a2a7339019c6c6b31bc0c25d1572dd077fc5e5f8f821e323e3f55f234f80d549','a1959bf38ae6d096b95eb3f9cad003faa081e5c3f15cd1955f9d1410a1cff170');
INSERT INTO "entries" VALUES('msc7t9v3f9',16,15,NULL,NULL,'move',1,'{"cards":[2],"implied":1,"line":"A sepulta \"Rata\""}','[["PhaseEntered","3.1:book","nucleo_2"],["Announced","8.3:book","bury","A",2,0],["Moved","4.4:book",7,"sepultura",2],["Moved","8.3:book",2,"sepultura",null],["WindowOpened","9.1:ours","B"]]','import','2026-12-25T03:24:17.728Z','1c6dc4c4769acc0061c7af5da79ad33c','a1959bf38ae6d096b95eb3f9cad003faa081e5c3f15cd1955f9d1410a1cff170','b93198285d949b7f526fdd81a9ea856141501fb50c31f217df4c5cfb59a5e2a1');
INSERT INTO "entries" VALUES('msc7t9v3f9',17,16,NULL,NULL,'move',1,'{"cards":[],"implied":2,"line":"A termina"}','[["WindowClosed","9.2:ours","B","implied"],["Resolved","9.3:respuestas"],["TurnEnding","3.1:book"],["PhaseEntered","3.1:book","final"],["TurnCleared","3.5:ours"],["ModifierEnded","3.5:ours",1,"vitalidad",1,"turn",3,null],["TurnStarted","3.1:book",4,"B"],["Drew","3.3:book","B",null,null],["PhaseEntered","3.1:book","nucleo_1"]]','import','2026-12-25T03:24:17.728Z','49411d47c421974c7e10eb5be2ce067d','b93198285d949b7f526fdd81a9ea856141501fb50c31f217df4c5cfb59a5e2a1','301a068a96a674544ee4c64724b69140433cc30de01b79996791a34f6f05cc63');
INSERT INTO "entries" VALUES('msc7t9v3f9',18,17,NULL,NULL,'move',1,'{"cards":[],"implied":0,"line":"B aplica: Roba 20 cartas"}','[["EnteredByHand","10.11:ours","B",null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["Drew","10.11:ours","B",null,null],["DrawFailed","2.3:sin_mazo","B"],["AsaltoEnded","2.3:sin_mazo","A","mazo"]]','import','2026-12-25T03:24:17.728Z','0f1ceaa4a5f9eb44afce0459493662d9','301a068a96a674544ee4c64724b69140433cc30de01b79996791a34f6f05cc63','80ec7171953fdb43fd0378cb4df57e61c7007d93f5aea653c3bcbf08c34e3d30');
INSERT INTO "entries" VALUES('msc7t9v3f9',19,18,NULL,NULL,'move',1,'{"cards":[],"implied":0,"line":"A apoyo: saca \"Monje\" mete \"Lobo\""}','[["Swapped","1.6:book","A",["Monje"],["Lobo"],[["Monje","Monje","Guardia","Guardia","Guardia","Novicio","Novicio","Novicio","Gigante","Gigante","Gigante","Ariete","Ariete","Ariete","Escriba","Escriba","Escriba","Capitana","Capitana","Capitana","Escolta","Escolta","Rey Hueco","Muro","Muro","Altar","Altar","Espada","Espada","Lobo"],["Serafín","Serafín","Rayo","Rayo","Rayo","Alto","Alto","Llamado"],["Lobo","Lobo","Curandera","Curandera","Curandera","Silencio","Silencio","Alto","Muro","Monje"]]]]','import','2026-12-25T03:24:17.729Z','bb977110f8fa91c0ba25bba69f533498','80ec7171953fdb43fd0378cb4df57e61c7007d93f5aea653c3bcbf08c34e3d30','29d620bf5547f20262215c8b1e46b1b37d7b06fecdb76f8690f158a5a06deeb9');
INSERT INTO "entries" VALUES('msc7t9v3f9',20,19,NULL,NULL,'move',1,'{"cards":[],"implied":0,"line":"Asalto 2: empieza B"}','[["SwapsUnrecorded","1.7:ours","B"],["AsaltoStarted","2.7:book",2],["PileSet","2.7:book","A","intangible",[null,null,null,null,null,null,null,null]],["Shuffled","2.7:book","A","tangible",[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]],["Drew","2.7:book","A",null,null],["Drew","2.7:book","A",null,null],["Drew","2.7:book","A",null,null],["Drew","2.7:book","A",null,null],["Drew","2.7:book","A",null,null],["PileSet","2.7:book","B","intangible",[null,null,null,null,null,null,null,null]],["Shuffled","2.7:book","B","tangible",[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]],["Drew","2.7:book","B",null,null],["Drew","2.7:book","B",null,null],["Drew","2.7:book","B",null,null],["Drew","2.7:book","B",null,null],["Drew","2.7:book","B",null,null],["TurnStarted","3.1:book",1,"B"],["PhaseEntered","3.1:book","nucleo_1"]]','import','2026-12-25T03:24:17.729Z','b757bf38571655af27600043db2345b2','29d620bf5547f20262215c8b1e46b1b37d7b06fecdb76f8690f158a5a06deeb9','91035322d1f0f69377f1f202a8227ce217f28141ec5b428fd77312156953d626');
INSERT INTO "entries" VALUES('msc7t9v3f9',21,20,NULL,NULL,'move',1,'{"cards":[14],"implied":0,"line":"B baja \"Lobo\" en agresor"}','[["Shown","4.2:book",14,"Lobo","B","mano",true],["Announced","6.1:book","bajada","B",14,0],["BajadaUsed","6.1:book","B",false],["Placed","6.1:book",14,"agresor",false,1,null],["RecursoChanged","5.1:book","B","alma",1,14],["WindowOpened","9.1:ours","A"]]','import','2026-12-25T03:24:17.729Z','09c6255343e810c0582f6258c53c8540','91035322d1f0f69377f1f202a8227ce217f28141ec5b428fd77312156953d626','826fb1b7f3dfaf8ded8417016aa9ee67b854730918123a5464abd7e99e76496c');
INSERT INTO "entries" VALUES('msc7t9v3f9',22,21,NULL,NULL,'move',1,'{"cards":[],"implied":0,"line":"B concede"}','[["WindowClosed","2.4:ours","A","abandoned"],["AsaltoEnded","2.4:ours","A","concede"],["PartidaEnded","2.1:book","A"]]','import','2026-12-25T03:24:17.729Z','e70567cc355139ae8fe7e4bad67d79ca','826fb1b7f3dfaf8ded8417016aa9ee67b854730918123a5464abd7e99e76496c','8b8e810b0dfb59d63b86704be8bbfcc200f4f0b4c816781be91e6e6c25d379fa');
INSERT INTO "entries" VALUES('qrycfm9udg',0,NULL,NULL,NULL,'start',1,'{"cards":"e37f7b2febf796027edfada9e34f6a487c3222ccb80d669540b2b213b4fef46a","engine":1,"headers":[["Torneo","afdd79c69e159f698f532b2c73345d01b023278d64ae562bc6c2adff3d1212bc"],["A","e74242471c9414f8eac1c1ae99a8df96d4ce0578d6b85d48a6bb97f3505ebe0e"],["B","325b47a2c5afedb42db355c0dac143f0430cf675ef52a63aa67aad4295f52472"]],"lists":{"A":{"apoyo":["Lobo","Lobo","Lobo","Curandera","Curandera","Curandera","Silencio","Silencio","Alto","Muro"],"intangible":["Serafín","Serafín","Rayo","Rayo","Rayo","Alto","Alto","Llamado"],"tangible":["Monje","Monje","Monje","Guardia","Guardia","Guardia","Novicio","Novicio","Novicio","Gigante","Gigante","Gigante","Ariete","Ariete","Ariete","Escriba","Escriba","Escriba","Capitana","Capitana","Capitana","Escolta","Escolta","Rey Hueco","Muro","Muro","Altar","Altar","Espada","Espada"]},"B":{"apoyo":["Gigante","Gigante","Gigante","Centinela","Centinela","Centinela","Cadenas","Cadenas","Amparo","Amparo"],"intangible":["Espectro","Espectro","Espectro","Destierro","Destierro","Pacto","Pacto","Cataclismo"],"tangible":["Lobo","Lobo","Lobo","Rata","Rata","Rata","Arquera","Arquera","Arquera","Mártir","Mártir","Mártir","Fénix","Fénix","Fénix","Furia","Furia","Furia","Chispa","Chispa","Chispa","Mercader","Mercader","Sombra","Sombra","Rey Hueco","Pira","Pira","Coraza","Coraza"]}},"position":[],"readings":{"cambio":"por_carta","contragolpe":"desde_agresor","dano":"persiste","defienden":"todas","escudo":"en_defensor","igniciones":"activo_primero","incoloro":"generico","inmediato":"en_nucleo","maldecir":"propias","objetivo":"libre","penetrar":"vitalidad","recipiente":"por_habilidad","respuestas":"en_cadena","sin_mazo":"al_vaciarse","unir":"libre"},"seed":"copa-2026"}','[["CoinTossed","2.6:book","B"],["PileSet","4.2:book","A","tangible",[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]],["PileSet","4.2:book","A","intangible",[null,null,null,null,null,null,null,null]],["PileSet","4.2:book","B","tangible",[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]],["PileSet","4.2:book","B","intangible",[null,null,null,null,null,null,null,null]]]','import','2026-12-25T03:24:17.734Z','41fc7889795f152ddd48a9a3f21868d9',NULL,'9470a62f9f28785c8036a8a963391438f550a1acdd6cbda60d1fb327a25b7fe9');
INSERT INTO "entries" VALUES('qrycfm9udg',1,0,NULL,NULL,'move',1,'{"cards":[],"implied":0,"line":"Asalto 1: empieza B"}','[["AsaltoStarted","2.7:book",1],["PileSet","2.7:book","A","intangible",["Alto","Alto","Llamado","Rayo","Rayo","Rayo","Serafín","Serafín"]],["Shuffled","2.7:book","A","tangible",["Guardia","Monje","Capitana","Escriba","Escriba","Muro","Gigante","Capitana","Espada","Novicio","Novicio","Novicio","Ariete","Gigante","Capitana","Guardia","Escriba","Monje","Espada","Guardia","Altar","Altar","Escolta","Monje","Escolta","Rey Hueco","Gigante","Muro","Ariete","Ariete"]],["Drew","2.7:book","A","Guardia",null],["Drew","2.7:book","A","Monje",null],["Drew","2.7:book","A","Capitana",null],["Drew","2.7:book","A","Escriba",null],["Drew","2.7:book","A","Escriba",null],["PileSet","2.7:book","B","intangible",["Cataclismo","Destierro","Destierro","Espectro","Espectro","Espectro","Pacto","Pacto"]],["Shuffled","2.7:book","B","tangible",["Sombra","Rata","Rata","Arquera","Coraza","Fénix","Arquera","Lobo","Arquera","Furia","Chispa","Lobo","Furia","Coraza","Mercader","Furia","Mártir","Rey Hueco","Pira","Rata","Sombra","Chispa","Mercader","Fénix","Fénix","Pira","Mártir","Mártir","Lobo","Chispa"]],["Drew","2.7:book","B","Sombra",null],["Drew","2.7:book","B","Rata",null],["Drew","2.7:book","B","Rata",null],["Drew","2.7:book","B","Arquera",null],["Drew","2.7:book","B","Coraza",null],["TurnStarted","3.1:book",1,"B"],["PhaseEntered","3.1:book","nucleo_1"]]','import','2026-12-25T03:24:17.734Z','642850d631acd9adb35b1a5cd73acd3e','9470a62f9f28785c8036a8a963391438f550a1acdd6cbda60d1fb327a25b7fe9','8c89c7796a32a11b2d8f2d9394b5a763d1d5ec315bf54a60e9f8c273ec1fa93e');
INSERT INTO "entries" VALUES('qrycfm9udg',2,1,NULL,NULL,'move',1,'{"cards":[1],"implied":0,"line":"B baja \"Sombra\" en agresor"}','[["Shown","4.2:book",1,"Sombra","B","mano",false],["Announced","6.1:book","bajada","B",1,0],["BajadaUsed","6.1:book","B",false],["Placed","6.1:book",1,"agresor",false,1,null],["WindowOpened","9.1:ours","A"]]','import','2026-12-25T03:24:17.734Z','3294aeaec1c95a890aaba1a868d901a3','8c89c7796a32a11b2d8f2d9394b5a763d1d5ec315bf54a60e9f8c273ec1fa93e','b7a38d8cb870187bb5f7c76537dc1f557cbea1a62bf81358c5bc6a40796f424f');
INSERT INTO "entries" VALUES('qrycfm9udg',3,2,NULL,NULL,'settle',1,'{}','[["WindowClosed","9.2:ours","A","implied"],["Resolved","9.3:respuestas"]]','import','2026-12-25T03:24:17.734Z','b449892beddf37e1ab39577a9e9540c6','b7a38d8cb870187bb5f7c76537dc1f557cbea1a62bf81358c5bc6a40796f424f','7425b1474080f8503f3987f16edaaf4ff2d9727c2739863ae8bad7edca2ca605');
INSERT INTO "entries" VALUES('msc7t9v3f9',23,22,NULL,NULL,'dispute',1,'{"note":"8083b7c028abeba817e96380265a3a4995cdb8bfe149b45886e822cc37562bec","noticed":3}','[]','ux7ysrhxuh','2026-12-25T03:24:17.787Z','ddf940673267f6d6304f3fff11638b2f','8b8e810b0dfb59d63b86704be8bbfcc200f4f0b4c816781be91e6e6c25d379fa','27f35c7720ccc2b1b3314b5274017d69d1d42d19e84bc2e004609bbde8de1ee0');
INSERT INTO "entries" VALUES('msc7t9v3f9',24,22,NULL,NULL,'ruling',1,'{"dispute":23,"reason":"41e83eba2a8b824e255dc191d84630b933c1a8d2e5a69da50d7ee8e60713e753"}','[]','ux7ysrhxuh','2026-12-25T03:24:17.788Z','f14213526b5c75469058d2eded06771b','27f35c7720ccc2b1b3314b5274017d69d1d42d19e84bc2e004609bbde8de1ee0','0a231c1c0294d486b5bffb725cbc3825fa6e514351acc52a6ad91ae70d130bbe');
INSERT INTO "entries" VALUES('msc7t9v3f9',25,22,NULL,NULL,'dispute',1,'{"noticed":9}','[]','ux7ysrhxuh','2026-12-25T03:24:17.789Z','1ab97c8e38447e2b98d2a63b7ecdc208','0a231c1c0294d486b5bffb725cbc3825fa6e514351acc52a6ad91ae70d130bbe','dd107fc5a588df378ffae5fca0d392581351c819a3f981e3b9b1459b3e54abdb');
CREATE TABLE invitations (
            id TEXT PRIMARY KEY,
            token_digest TEXT NOT NULL UNIQUE,
            tournament TEXT REFERENCES tournaments (id),
            role TEXT NOT NULL,
            invited_by TEXT REFERENCES accounts (id),
            expires_at TEXT NOT NULL
        );
INSERT INTO "invitations" VALUES('tunq9rfas8','a4ea841777c54ae0686f1e26683b77810bb69a1d3c5bb655eced8b888cff7c59','yuc9jk9sqz','scribe','dn6av37stq','2027-01-01T03:24:17.791Z');
CREATE TABLE links (
            id TEXT PRIMARY KEY,
            token_digest TEXT NOT NULL UNIQUE,
            spectator_digest TEXT UNIQUE,
            match TEXT NOT NULL REFERENCES matches (id),
            view TEXT NOT NULL,
            turns_behind INTEGER NOT NULL,
            made_by TEXT REFERENCES accounts (id),
            made_at TEXT NOT NULL,
            expires_at TEXT,
            revoked_at TEXT
        );
INSERT INTO "links" VALUES('ad6bmpjw3w','31f056162abcb0a60265138cd3f4e4fa086098ac4d198250f05000263ed1cb7c','d795d33cdd0da3a166137c52e7aedad5248c800625521d16ddc525a65e2cf261','msc7t9v3f9','A',0,NULL,'2026-12-25T03:24:17.790Z',NULL,NULL);
CREATE TABLE matches (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            tournament TEXT NOT NULL REFERENCES tournaments (id),
            ronda TEXT NOT NULL,
            mesa TEXT NOT NULL,
            player_a TEXT NOT NULL REFERENCES players (id),
            player_b TEXT NOT NULL REFERENCES players (id),
            import_digest TEXT UNIQUE
        );
INSERT INTO "matches" VALUES(1,'msc7t9v3f9','yuc9jk9sqz','2','7','hxhnd538hv','2ma3c9p994','42e5a4d1d3d877ed2bc653c597ceb1fd6fa577b6fef810be0eef73a72f17b455');
INSERT INTO "matches" VALUES(2,'qrycfm9udg','yuc9jk9sqz','','','3wktmqpx2u','hxhnd538hv','056955ca07c1ae7889f95575374a5b94189dcf9699b4265ec70500eae1be911f');
CREATE TABLE players (
            id TEXT PRIMARY KEY,
            tournament TEXT NOT NULL REFERENCES tournaments (id),
            name TEXT NOT NULL,
            name_key TEXT NOT NULL
        );
INSERT INTO "players" VALUES('hxhnd538hv','yuc9jk9sqz','Ana','ana');
INSERT INTO "players" VALUES('2ma3c9p994','yuc9jk9sqz','Beto','beto');
INSERT INTO "players" VALUES('3wktmqpx2u','yuc9jk9sqz','Cris','cris');
CREATE TABLE roles (
            account TEXT NOT NULL REFERENCES accounts (id),
            tournament TEXT NOT NULL REFERENCES tournaments (id),
            role TEXT NOT NULL,
            PRIMARY KEY (account, tournament)
        );
INSERT INTO "roles" VALUES('ux7ysrhxuh','yuc9jk9sqz','judge');
CREATE TABLE search_terms (
            term TEXT NOT NULL,
            number INTEGER NOT NULL REFERENCES matches (number),
            PRIMARY KEY (term, number)
        ) WITHOUT ROWID;
INSERT INTO "search_terms" VALUES('card:alto',1);
INSERT INTO "search_terms" VALUES('card:escriba',1);
INSERT INTO "search_terms" VALUES('card:espada',1);
INSERT INTO "search_terms" VALUES('card:fenix',1);
INSERT INTO "search_terms" VALUES('card:guardia',1);
INSERT INTO "search_terms" VALUES('card:llamado',1);
INSERT INTO "search_terms" VALUES('card:lobo',1);
INSERT INTO "search_terms" VALUES('card:martir',1);
INSERT INTO "search_terms" VALUES('card:monje',1);
INSERT INTO "search_terms" VALUES('card:novicio',1);
INSERT INTO "search_terms" VALUES('card:oraculo',1);
INSERT INTO "search_terms" VALUES('card:rata',1);
INSERT INTO "search_terms" VALUES('card:resurreccion',1);
INSERT INTO "search_terms" VALUES('card:silencio',1);
INSERT INTO "search_terms" VALUES('card:sombra',2);
INSERT INTO "search_terms" VALUES('dispute',1);
INSERT INTO "search_terms" VALUES('mesa:',2);
INSERT INTO "search_terms" VALUES('mesa:7',1);
INSERT INTO "search_terms" VALUES('player:a',1);
INSERT INTO "search_terms" VALUES('player:a',2);
INSERT INTO "search_terms" VALUES('player:an',1);
INSERT INTO "search_terms" VALUES('player:an',2);
INSERT INTO "search_terms" VALUES('player:ana',1);
INSERT INTO "search_terms" VALUES('player:ana',2);
INSERT INTO "search_terms" VALUES('player:b',1);
INSERT INTO "search_terms" VALUES('player:be',1);
INSERT INTO "search_terms" VALUES('player:bet',1);
INSERT INTO "search_terms" VALUES('player:beto',1);
INSERT INTO "search_terms" VALUES('player:c',2);
INSERT INTO "search_terms" VALUES('player:cr',2);
INSERT INTO "search_terms" VALUES('player:cri',2);
INSERT INTO "search_terms" VALUES('player:cris',2);
INSERT INTO "search_terms" VALUES('ronda:',2);
INSERT INTO "search_terms" VALUES('ronda:2',1);
INSERT INTO "search_terms" VALUES('tournament:yuc9jk9sqz',1);
INSERT INTO "search_terms" VALUES('tournament:yuc9jk9sqz',2);
CREATE TABLE shown_cards (
            tournament TEXT NOT NULL REFERENCES tournaments (id),
            name TEXT NOT NULL,
            name_key TEXT NOT NULL,
            PRIMARY KEY (name_key, tournament)
        ) WITHOUT ROWID
        ;
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Alto','alto');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Escriba','escriba');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Espada','espada');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Fénix','fenix');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Guardia','guardia');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Llamado','llamado');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Lobo','lobo');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Mártir','martir');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Monje','monje');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Novicio','novicio');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Oráculo','oraculo');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Rata','rata');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Resurrección','resurreccion');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Silencio','silencio');
INSERT INTO "shown_cards" VALUES('yuc9jk9sqz','Sombra','sombra');
CREATE TABLE summaries (
            match TEXT PRIMARY KEY REFERENCES matches (id),
            score_a INTEGER NOT NULL,
            score_b INTEGER NOT NULL,
            winner TEXT,
            moves INTEGER NOT NULL,
            findings INTEGER NOT NULL,
            open_disputes INTEGER NOT NULL
        );
INSERT INTO "summaries" VALUES('msc7t9v3f9',2,0,'A',22,1,1);
INSERT INTO "summaries" VALUES('qrycfm9udg',0,0,NULL,2,0,0);
CREATE TABLE texts (
            match TEXT NOT NULL REFERENCES matches (id),
            digest TEXT NOT NULL,
            salt TEXT NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (match, digest)
        );
INSERT INTO "texts" VALUES('msc7t9v3f9','d9c3b180980f0d74ed9e65f4e4f1074c60759e9ebd269e9b60c603c4bbd815a1','a3223fe391de9c6d2f4c7f2669c271d1','Copa');
INSERT INTO "texts" VALUES('msc7t9v3f9','65eb739eae0ebdfcea02db72a058852682837e3eeb497f0113e426a70a89452e','3cfc4567226133bb7e0e872974daa79b','2');
INSERT INTO "texts" VALUES('msc7t9v3f9','607d18d833f46513b811020ca03e077f7f912e1a68b116b289a0866aac288c3e','6ba9890fb8dbfac0e83b08e96076139e','7');
INSERT INTO "texts" VALUES('msc7t9v3f9','c0309c7c5a1d4fbb86a31693a45a6dbfacbd0e0943f6150a6ded9c017ba1b024','46808d0706f194295ce6045326f92cda','Ana');
INSERT INTO "texts" VALUES('msc7t9v3f9','c2dc29f0a944bdc5db44be35bccba489181088cba0a691b01d6773971f4c9eb6','b46e9ec6a44c65769612c433f07289c2','Beto');
INSERT INTO "texts" VALUES('msc7t9v3f9','733ad38c6e90bd80a794305c6f334f4ea1c4ce709b4539d120348fdd15c081fa','480d80936da5c647f1acec6ed876165f','Eva');
INSERT INTO "texts" VALUES('msc7t9v3f9','bcc424f7d9f05877c07b8fc3a12418f0459fdfa421bfece26f9a36b0af9fe2eb','282615636bd7e2d82881acd62f8c2d2f','una nota');
INSERT INTO "texts" VALUES('qrycfm9udg','afdd79c69e159f698f532b2c73345d01b023278d64ae562bc6c2adff3d1212bc','2c856c88c047e04ed1c333953c949e5f','Copa');
INSERT INTO "texts" VALUES('qrycfm9udg','e74242471c9414f8eac1c1ae99a8df96d4ce0578d6b85d48a6bb97f3505ebe0e','c9bd7ee17f2562efbd211be991192ff1','Cris');
INSERT INTO "texts" VALUES('qrycfm9udg','325b47a2c5afedb42db355c0dac143f0430cf675ef52a63aa67aad4295f52472','d7f3bcf79f02a477f207c966ee3a292a','Ana');
INSERT INTO "texts" VALUES('msc7t9v3f9','8083b7c028abeba817e96380265a3a4995cdb8bfe149b45886e822cc37562bec','ad3c89a04276318f98dd3728a6bc984d','Dos Bajadas');
INSERT INTO "texts" VALUES('msc7t9v3f9','41e83eba2a8b824e255dc191d84630b933c1a8d2e5a69da50d7ee8e60713e753','73c94ab7df591bd46a94dc29e6d6eb9e','Se mantiene.');
CREATE TABLE tournaments (id TEXT PRIMARY KEY, name TEXT NOT NULL, name_key TEXT NOT NULL);
INSERT INTO "tournaments" VALUES('yuc9jk9sqz','Copa','copa');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX tournaments_by_name ON tournaments (name_key);
CREATE INDEX players_by_name ON players (tournament, name_key);
CREATE UNIQUE INDEX entries_by_client ON entries (match, client_id) WHERE client_id IS NOT NULL;
CREATE TRIGGER entries_no_update BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'entries is append-only'); END;
CREATE TRIGGER entries_no_delete BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'entries is append-only'); END;
CREATE TRIGGER entries_no_replace BEFORE INSERT ON entries WHEN EXISTS (SELECT 1 FROM entries WHERE rowid = NEW.rowid OR (match = NEW.match AND seq = NEW.seq) OR (match = NEW.match AND client_id = NEW.client_id)) BEGIN SELECT RAISE(ABORT, 'entries is append-only'); END;
CREATE TRIGGER card_sets_no_update BEFORE UPDATE ON card_sets BEGIN SELECT RAISE(ABORT, 'card_sets is append-only'); END;
CREATE TRIGGER card_sets_no_delete BEFORE DELETE ON card_sets BEGIN SELECT RAISE(ABORT, 'card_sets is append-only'); END;
CREATE TRIGGER card_sets_no_replace BEFORE INSERT ON card_sets WHEN EXISTS (SELECT 1 FROM card_sets WHERE rowid = NEW.rowid OR digest = NEW.digest) BEGIN SELECT RAISE(ABORT, 'card_sets is append-only'); END;
CREATE INDEX links_by_match ON links (match)
        ;
COMMIT;
