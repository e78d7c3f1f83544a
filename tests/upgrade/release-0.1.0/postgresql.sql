SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.examples (
    id bigint NOT NULL,
    teacher_id bigint NOT NULL,
    text bytea NOT NULL,
    label character varying(8) NOT NULL,
    state character varying(16) NOT NULL,
    created timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.examples_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.examples_id_seq OWNED BY public.examples.id;
CREATE TABLE public.facts (
    name character varying(32) NOT NULL,
    value bytea NOT NULL
);
CREATE TABLE public.groups (
    id bigint NOT NULL,
    chat_id bigint NOT NULL,
    title bytea,
    username bytea,
    language character varying(2) NOT NULL,
    approved boolean NOT NULL,
    added_by bigint,
    removed timestamp without time zone,
    bot_is_admin boolean NOT NULL,
    home bytea,
    aliases bytea,
    ignored bytea
);
CREATE SEQUENCE public.groups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.groups_id_seq OWNED BY public.groups.id;
CREATE TABLE public.joins (
    ride_id bigint NOT NULL,
    person_id bigint NOT NULL,
    joined timestamp without time zone NOT NULL,
    remind timestamp without time zone
);
CREATE TABLE public.lessons (
    model_id bigint NOT NULL,
    example_id bigint NOT NULL,
    teacher_id bigint NOT NULL
);
CREATE TABLE public.memberships (
    group_id bigint NOT NULL,
    person_id bigint NOT NULL,
    confirmed boolean NOT NULL
);
CREATE TABLE public.models (
    id bigint NOT NULL,
    folder character varying(64) NOT NULL,
    version character varying(64) NOT NULL,
    base character varying NOT NULL,
    imported boolean NOT NULL,
    false_alarms integer NOT NULL,
    misses integer NOT NULL,
    created timestamp without time zone NOT NULL,
    standing integer
);
CREATE SEQUENCE public.models_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.models_id_seq OWNED BY public.models.id;
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    chat_id bigint NOT NULL,
    topic character varying(16) NOT NULL,
    urgency integer NOT NULL,
    departs timestamp without time zone NOT NULL,
    ride_id bigint,
    subscription_id bigint,
    alongside boolean NOT NULL,
    note bytea,
    reply_to bigint,
    thread_id bigint,
    message_id bigint,
    revision integer NOT NULL,
    pending boolean NOT NULL,
    attempts integer NOT NULL
);
CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.owners (
    id bigint NOT NULL
);
CREATE TABLE public.people (
    id bigint NOT NULL,
    name bytea,
    username bytea,
    language character varying(2) NOT NULL,
    chose_language boolean NOT NULL,
    reachable boolean NOT NULL,
    quiet_from integer,
    quiet_until integer
);
CREATE TABLE public.ride_messages (
    chat_id bigint NOT NULL,
    message_id bigint NOT NULL,
    ride_id bigint NOT NULL,
    is_follow_up boolean NOT NULL,
    text bytea
);
CREATE TABLE public.rides (
    id bigint NOT NULL,
    group_id bigint NOT NULL,
    chat_id bigint NOT NULL,
    message_id bigint NOT NULL,
    thread_id bigint,
    poster_id bigint,
    poster_name bytea,
    poster_username bytea,
    text bytea,
    posted timestamp without time zone NOT NULL,
    origin bytea,
    destination bytea,
    earliest timestamp without time zone,
    latest timestamp without time zone,
    seats integer,
    expires timestamp without time zone NOT NULL,
    state character varying(16) NOT NULL,
    closed_by_edit boolean NOT NULL
);
CREATE SEQUENCE public.rides_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.rides_id_seq OWNED BY public.rides.id;
CREATE TABLE public.subscriptions (
    id bigint NOT NULL,
    person_id bigint NOT NULL,
    origin bytea,
    destination bytea,
    both_ways boolean NOT NULL,
    weekdays integer NOT NULL,
    from_minute integer,
    until_minute integer,
    once_from timestamp without time zone,
    once_until timestamp without time zone,
    active boolean NOT NULL,
    expires timestamp without time zone
);
CREATE SEQUENCE public.subscriptions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.subscriptions_id_seq OWNED BY public.subscriptions.id;
CREATE TABLE public.updates (
    id bigint NOT NULL,
    stamp bigint NOT NULL,
    handled timestamp without time zone NOT NULL,
    failed boolean NOT NULL
);
CREATE TABLE public.verdicts (
    chat_id bigint NOT NULL,
    message_id bigint NOT NULL,
    score double precision NOT NULL,
    model character varying(64) NOT NULL,
    sent timestamp without time zone NOT NULL,
    correction boolean
);
ALTER TABLE ONLY public.examples ALTER COLUMN id SET DEFAULT nextval('public.examples_id_seq'::regclass);
ALTER TABLE ONLY public.groups ALTER COLUMN id SET DEFAULT nextval('public.groups_id_seq'::regclass);
ALTER TABLE ONLY public.models ALTER COLUMN id SET DEFAULT nextval('public.models_id_seq'::regclass);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
ALTER TABLE ONLY public.rides ALTER COLUMN id SET DEFAULT nextval('public.rides_id_seq'::regclass);
ALTER TABLE ONLY public.subscriptions ALTER COLUMN id SET DEFAULT nextval('public.subscriptions_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.examples VALUES (1, 5000000001, '\x522f19272f43331c10449d1800921248af6a2862e24d426b756abbc19b216d39dd841662b33beacb06502567a5cb29c1d60c3a6614def87359ef', 'taxi', 'ACCEPTED', '2027-03-12 08:00:00');
INSERT INTO public.examples VALUES (2, 5000000002, '\x68fa8de7d40102496ab16cd09340d65477cb269882dbea2114b35af540b330256eead4c4268f46996f30f9af919ee7dc02b29068e2cada', 'other', 'WAITING', '2027-03-12 08:00:00');
INSERT INTO public.facts VALUES ('key_check', '\xe32c9ef278c41c57e945a1a89cd439dea5c20e9a95d42fc2d8141a0f4e6c00d7dbd738');
INSERT INTO public.groups VALUES (4, -4000000019, '\x9ca75bbe16063a96c6787c95a5b77c03f152f727963970b06ec56043bdfa995d5eea1a96aefea5be335a', NULL, 'ko', false, 5000000002, NULL, true, NULL, NULL, NULL);
INSERT INTO public.groups VALUES (3, -4000000020, '\xa65fb2d88fade52b212efd03e8e491505d2bf1f22feb29baadab901f64b5723f709121146694', NULL, 'ko', true, NULL, '2027-03-12 08:00:00', true, NULL, NULL, NULL);
INSERT INTO public.groups VALUES (1, -1002000000004, '\x2086829b8d61a8ef91acb2bfe4e502188e509a0006a331355f4dbf52347cedd38c3b9fc507', NULL, 'ko', true, NULL, NULL, true, '\x4cf065cf02d67062e3c21180f931637ebe5afd18d9d1e1298b6dd957a639b257c1e16300a4c63939', '\xe3255a4be4ed80de2ec0c2022f448e15778027eb1e1c28511b4d0aed429560b37bfaab706ce1b71443285c538b3e4e', '\x4fbbc5224e0de017f3d722cd903eed3e5899db2cb08484530ed1ec131fa3994668b7');
INSERT INTO public.groups VALUES (2, -1002000000026, '\x7c6e1cd6b8c300746930200edf052a41c7da0bd7ae9fba4068cad7f71bff0ace6ab7d55deb53', NULL, 'ko', true, NULL, NULL, true, NULL, NULL, NULL);
INSERT INTO public.joins VALUES (2, 5000000006, '2027-03-12 08:40:00', '2027-03-12 09:15:00');
INSERT INTO public.joins VALUES (3, 5000000005, '2027-03-12 08:40:00', '2027-03-12 09:55:00');
INSERT INTO public.joins VALUES (3, 5000000007, '2027-03-12 08:40:00', '2027-03-12 09:55:00');
INSERT INTO public.joins VALUES (4, 5000000005, '2027-03-12 08:40:00', '2027-03-12 10:45:00');
INSERT INTO public.joins VALUES (6, 5000000005, '2027-03-12 08:40:00', '2027-03-13 00:45:00');
INSERT INTO public.lessons VALUES (1, 1, 5000000001);
INSERT INTO public.memberships VALUES (1, 5000000005, true);
INSERT INTO public.memberships VALUES (2, 5000000005, true);
INSERT INTO public.memberships VALUES (1, 5000000006, true);
INSERT INTO public.memberships VALUES (1, 5000000007, true);
INSERT INTO public.memberships VALUES (1, 5000000008, true);
INSERT INTO public.memberships VALUES (1, 5000000010, true);
INSERT INTO public.memberships VALUES (1, 5000000002, true);
INSERT INTO public.memberships VALUES (2, 5000000002, true);
INSERT INTO public.models VALUES (1, 'taxipot-model-0123456789ab', 'reader-9aa5920a', '', false, 1, 2, '2027-03-12 08:00:00', 1);
INSERT INTO public.outbox VALUES (18, 5000000005, 'ALERT', 3, '2027-03-12 08:10:00', 1, 1, false, NULL, NULL, NULL, 3, 1, false, 0);
INSERT INTO public.outbox VALUES (45, -1002000000004, 'INTRODUCTION', 3, '2027-03-13 01:00:00', 6, NULL, false, NULL, 31, NULL, 32, 1, false, 0);
INSERT INTO public.outbox VALUES (19, 5000000005, 'ALERT', 3, '2027-03-12 09:30:00', 2, 1, false, NULL, NULL, NULL, 4, 0, false, 0);
INSERT INTO public.outbox VALUES (21, 5000000007, 'ALERT', 3, '2027-03-12 09:30:00', 2, 3, false, NULL, NULL, NULL, 5, 0, false, 0);
INSERT INTO public.outbox VALUES (23, -1002000000004, 'INTRODUCTION', 3, '2027-03-12 09:30:00', 2, NULL, false, NULL, 23, NULL, 24, 0, false, 0);
INSERT INTO public.outbox VALUES (20, 5000000006, 'ALERT', 3, '2027-03-12 09:30:00', 2, 2, false, NULL, NULL, NULL, 3, 1, false, 0);
INSERT INTO public.outbox VALUES (43, 5000000005, 'ALERT', 3, '2027-03-13 01:00:00', 6, 1, false, NULL, NULL, NULL, 9, 2, false, 0);
INSERT INTO public.outbox VALUES (36, 5000000005, 'ALERT', 3, '2027-03-12 11:00:00', 4, 1, false, NULL, NULL, NULL, 7, 2, false, 0);
INSERT INTO public.outbox VALUES (25, 5000000006, 'ALERT', 3, '2027-03-12 10:10:00', 3, 2, false, NULL, NULL, NULL, 4, 1, false, 0);
INSERT INTO public.outbox VALUES (28, 5000000010, 'JOINERS', 3, '2027-03-12 10:10:00', 3, NULL, false, NULL, NULL, NULL, 4, 2, false, 0);
INSERT INTO public.outbox VALUES (37, 5000000007, 'ALERT', 3, '2027-03-12 11:00:00', 4, 3, false, NULL, NULL, NULL, 8, 1, false, 0);
INSERT INTO public.outbox VALUES (24, 5000000005, 'ALERT', 3, '2027-03-12 10:10:00', 3, 1, false, NULL, NULL, NULL, 5, 2, false, 0);
INSERT INTO public.outbox VALUES (26, 5000000007, 'ALERT', 3, '2027-03-12 10:10:00', 3, 3, false, NULL, NULL, NULL, 6, 2, false, 0);
INSERT INTO public.outbox VALUES (38, 5000000008, 'ALERT', 3, '2027-03-12 11:00:00', 4, 4, false, NULL, NULL, NULL, 3, 1, false, 0);
INSERT INTO public.outbox VALUES (40, -1002000000004, 'INTRODUCTION', 3, '2027-03-12 11:00:00', 4, NULL, false, NULL, 27, NULL, 28, 1, false, 0);
INSERT INTO public.outbox VALUES (47, 5000000005, 'ALERT', 3, '2027-03-13 05:00:00', 7, 1, false, NULL, NULL, NULL, 11, 1, false, 0);
INSERT INTO public.outbox VALUES (41, 5000000005, 'ALERT', 3, '2027-03-12 12:00:00', 5, 1, false, NULL, NULL, NULL, 8, 1, false, 0);
INSERT INTO public.outbox VALUES (42, 5000000007, 'ALERT', 3, '2027-03-12 12:00:00', 5, 3, false, NULL, NULL, NULL, 9, 1, false, 0);
INSERT INTO public.outbox VALUES (49, 5000000005, 'ALERT', 3, '2027-03-12 08:40:00', 8, 1, false, NULL, NULL, NULL, 12, 0, false, 0);
INSERT INTO public.outbox VALUES (50, 5000000005, 'ALERT', 3, '2027-03-13 10:00:00', 9, 1, false, NULL, NULL, NULL, 13, 0, false, 0);
INSERT INTO public.outbox VALUES (51, 5000000005, 'ALERT', 2, '2027-03-12 13:00:00', 10, 1, false, NULL, NULL, NULL, NULL, 0, true, 0);
INSERT INTO public.outbox VALUES (52, 5000000007, 'ALERT', 2, '2027-03-12 13:00:00', 10, 3, false, NULL, NULL, NULL, NULL, 0, true, 0);
INSERT INTO public.owners VALUES (5000000001);
INSERT INTO public.people VALUES (5000000001, '\x4b8c4ad4f0b874705110f814477002c4693c7962803c88eae6d4e025d66195393ec0', NULL, 'ko', false, true, NULL, NULL);
INSERT INTO public.people VALUES (5000000005, '\x78fc9e8ea6bee256d71bfb4d1ef9a949ca5e65cbff0de18840987a898483f7', NULL, 'ko', false, true, NULL, NULL);
INSERT INTO public.people VALUES (5000000006, '\x856a9aa6620e304ff579de9ad44d750188539998512bef372bfbb75ce2db66aace2314', NULL, 'ko', false, true, NULL, NULL);
INSERT INTO public.people VALUES (5000000007, '\x32275206c63601b51932fe1e154f82d65968ea03fb24a602417cb08b7a5171fe98a2be', NULL, 'en', false, true, 1380, 420);
INSERT INTO public.people VALUES (5000000010, '\x61b316f5e4cb7e3fe1a01f24cf4fa7c62953ca15d6b9babb6a3651769b290b9a37a2265c78fa65da4a5e', NULL, 'ko', false, true, NULL, NULL);
INSERT INTO public.people VALUES (5000000002, '\x864ba91b5ea3978196240d90e971bd0a0d9de92f0864902729798093d88eb12df58c', NULL, 'ko', false, true, NULL, NULL);
INSERT INTO public.people VALUES (5000000008, '\x8b6716285b9014227c6db4458f69cab8bd3a2aa12aad394f10b9f05fb4651c0613faa8', NULL, 'ko', false, false, NULL, NULL);
INSERT INTO public.ride_messages VALUES (-1002000000004, 22, 1, false, '\x98c648f71bc113e89e39a09fe72c08bdec20ac04d0ff2668ec7c04773c8105e830c98ed5b9c92eaf3b61e5bdaa1d7b14b5c4bf20d826a5a089eb1ee9ab302d2ba77ab2c86db76987cb18032ac369a8a43e5ec3');
INSERT INTO public.ride_messages VALUES (-1002000000004, 23, 2, false, '\x9a040eed397e909aeed23a8d45b77aefb6fb9046272309dad4d7d11bc402c3b8c79a93dae63c37386a4d7a253efc4a0ce6b1679694cf1d68f1876adca69c95a1cfffb49069c9eb3c0362300d118d9c2c8677f0dacfb4d326cce0f17f34055fd04a2c6b');
INSERT INTO public.ride_messages VALUES (-1002000000004, 25, 3, false, '\x1d6d94d0ef114244b4cd4c9c6db4d5fc854b6c68018f093accb165b644d06a04a66a530c923440431e8364c938bb790c41bc6f3040adb1031905efd1801f18522e7ee7ad305374d6827867845bd1e6937242272a1cb8d7d78ac91d77f68932');
INSERT INTO public.ride_messages VALUES (-1002000000004, 26, 3, true, '\x32135e33e11d6f05a32a5e97de646e70db535ff40c4f4cbee0a4a411526217a2213c8435e2bf31d133232a2a42f1');
INSERT INTO public.ride_messages VALUES (-1002000000004, 27, 4, false, '\x3b7625bac11d160ef11a48c13176cee851b94bc6dd187858ffb8e1595387464fd26a48334559f1a0fc94391ebd47e696025aa016a5d9706b1e5d8996c35e1710c4df557ff06fdc08a554a8cf31d1265637d812fe2953ca41f717c715c51e3d');
INSERT INTO public.ride_messages VALUES (-1002000000004, 29, 4, true, '\xe7bfb796a61d6635047269147bffde27f91aeb22c90f2342c520deaf91b43cc8081c');
INSERT INTO public.ride_messages VALUES (-1002000000004, 30, 5, false, '\xe3ceae1a1a419819458f31ab2797bb88a804d895f8907be2e97949b7a43688de120fa675dd93b8a0a60a8554878ed8b56ef2790fc436225d962ea1a8a0dc6b04e6b900163d15215d87053e3c3ff968c18daa5209716502d1f09106bbdb09ab4cb48b9655941cc91e');
INSERT INTO public.ride_messages VALUES (-1002000000004, 31, 6, false, '\x790b42a1b6a55452098d8a56038e85c6c86e1bccf8d09ac89a345bc2a7e4fe7bb2c84ad83cd7982dd62b8ac468d237cc12a327d44733640d430a65279a81fee2fa49ff61eedee137897cd19756b45b1f8a49198357e9e8aad08aa6e5efcaedb10741');
INSERT INTO public.ride_messages VALUES (-1002000000004, 33, 6, true, '\x6ee536233391ece6269d6365e617420fa62a9e1a802394ba258c854d75bbcf599ab3451f0f07c123f5c5ad');
INSERT INTO public.ride_messages VALUES (-1002000000004, 34, 7, false, NULL);
INSERT INTO public.ride_messages VALUES (-1002000000004, 37, 8, false, '\x6350f39ad5e0b074fb83297a0467e1375fa3f310c5a8b0ad0ec3f922f0098c827671b5fa8d827922d029e27f1f63bddb18c4714929a05e5b1e7e71c924702584b9');
INSERT INTO public.ride_messages VALUES (-4000000018, 3, 9, false, '\xa17af2503fc63b84fd940120e956ef6405f7b149a58c1d41c625c1262ba554baa7d39f784de48d4c357768f52adad49c23261567f55de3d96b12b6d34952a21df50cc9451204ce200f1be7d9059d5c7dd85b32ea8748797ba55500dfb53b45ce2d');
INSERT INTO public.ride_messages VALUES (-1002000000004, 39, 10, false, '\xc0f46a4edfbe4027d624e4b52e4c7573876624d530df3e889401a287828feb4c4e91f5541bd41f73ec4a8e11d761727ba077cf1a0e8e58f1788196ad0e71dc4e1323d616bb1c7b4497dd443df99aac3ea12009a3a8a3c89190e1a28c08333d78ef055db2d57214879528');
INSERT INTO public.rides VALUES (1, 1, -1002000000004, 22, NULL, 5000000015, '\x14b0db84369860e00b8f6d8ef52577309172fe9df436077c95714c565e09f5be60c216d951a4d3', NULL, '\xc9f61e825ad98dc100a04e1ed04a4804c6ee87728bf9fafecb7ed2cd58874edaf9bdd2c05319b4c273f2a675ddbc58a22c6abe7405452495a1b7c35163d1a16b00605fbbb011820a8d8f58dac64b49dd6e7c52', '2027-03-12 08:00:00', '\x3ed040151849fce184de7768a6f245f7fbc0130876135f02b2263ca1ce623e916f7f', '\xfae5746684987f629202ca35053363861250eeda3adf1629c57b69ff3397d4e357ba', '2027-03-12 08:10:00', '2027-03-12 08:10:00', NULL, '2027-03-12 08:10:00', 'GONE', false);
INSERT INTO public.rides VALUES (2, 1, -1002000000004, 23, NULL, 5000000009, '\xd23cc4f57eace17aa8df53ee0b20ff2f727b04527becb72701bace24a5498160fe87795f2b0961', NULL, '\xe946666c1f0487f0e1a54136674cf515c40a19da371a9fc6733777788e5ed73fc2417726cf7cca1b5cb59ce725558e386eb238c6ed4cae451feb1a6b294aa55ea711c6ac3ae22f8d235ba832292aca06cb24313a5d1ab426e417071802e18eeaba303a', '2027-03-12 08:40:00', '\xdb78420bf500bf9c266d582310d7fa473922703d525758cf873029b3286185b27b55', '\x424002270e0eddf3d5ce47c2a3661ccf769c19f35c766b63a42067e8bad2af68be10bb63c1', '2027-03-12 09:30:00', '2027-03-12 09:30:00', 2, '2027-03-12 09:30:00', 'OPEN', false);
INSERT INTO public.rides VALUES (3, 1, -1002000000004, 25, NULL, 5000000010, '\xae5a06e684a0a7021710c79e182e8242238cdb6caff07ba75a584f148c88bd3c44b379ea11ed7dd3cc3c', NULL, '\xfd761e3d3612bc5b4d8d89702ef5bd5f0ce7292234af6e44b9934706089362cd4c6e0604f66f90388cf254a8fab77f5da1288406d5d2c9414cfe0c7fb1e2f48de8db123f14160ddcbbcef4653ee8b5eae3c71bb1865290b975bb4fffbd2710', '2027-03-12 08:40:00', '\x10e7aa9fe15dded55ee8b531aa5024f62b5cabfe421b3f7ca41aa20b230565198b34', '\x88f270f0cfcf6fdf60a6709622102d389f74a18676494d3475c62bb8558363e17cdcb21f41', '2027-03-12 10:10:00', '2027-03-12 10:10:00', 3, '2027-03-12 10:10:00', 'OPEN', false);
INSERT INTO public.rides VALUES (4, 1, -1002000000004, 27, NULL, 5000000011, '\x74514469da320fbf73b1b6d96f18db63f507efb33d85c769a7b0ba800b3f724bd1a51720414116', NULL, '\x1cc6890f57a2805562e5c2df5235230aef4412ec58b8e51ed92157d8ff57261506d5663e925aee56f8606f05f9c82c1f946a426a65b1c08527cfa1eaa545573584893e4187be53fb33f10bab3b0f5adbc2dae0a46eadea49549ae2cb2dee2d', '2027-03-12 08:40:00', '\x893e78a6e561e255d75eb80657414ea3e85f5d44adb2a32bfeeccee80519dbe236a0', '\xf53dc731460518e1caa8d1405a74d9e6f72e81e10cc433e85c4956474011e843d9ff747628', '2027-03-12 11:00:00', '2027-03-12 11:00:00', 1, '2027-03-12 11:00:00', 'FULL', false);
INSERT INTO public.rides VALUES (5, 1, -1002000000004, 30, NULL, 5000000012, '\x46cffd9d67cb7ccad04cb88c4824f29e8fc47c224051226db9dc4d9f0ccd823d872521cf0198a1fdc7b6dfef8b7fb29932', NULL, '\xd1733a4b499c32527bf61b5c6b65f294534f216325db726258a0f2e0017b82c9a1ed0ebf10042d28fe181f00900852ff605173ff974392ccfd0b237315a2570aff4a509b7968c14a1e9fcc7f5f9d81ce2199174b8084c0b446369ee8661407f875b7a0862bc6db20', '2027-03-12 08:40:00', '\xff96012e456e883c2bfbda0d0a85e3cb66d1da0b04f2b1cdbe4d12491fcd0d373a7c', '\xecc7af6f87aaa6b49519422811d50731e0ab3c32b2d82e3665d1cd27cfe27134f371eed042', '2027-03-12 12:00:00', '2027-03-12 12:00:00', 2, '2027-03-12 12:00:00', 'FULL', true);
INSERT INTO public.rides VALUES (6, 1, -1002000000004, 31, NULL, 5000000013, '\x4012047b7cb4e01b2b43e8c31ee094871860e822928d12a2cb2de91fa4129be76b86b006b230dade46a2694b', NULL, '\xbce34cdeb4b74bb16351d9e8dba6c0e6d03109e340b108e456162060a32addf1563335b9c7281d106ebaab16fb983e5510b6a71ac5927fcc882caed4d7be192d311fead80d9810b1e3ce49d897b704ab1506d4c08c7fa1d93f42745ee2e1312fe866', '2027-03-12 08:40:00', '\xeef31f07d9d18a5bff59b4bd20aa750f1c6d6651d682d7a6bf950d1184291d1226cc787642', '\x71c44109b94430e0cdca2a3b88bc1a7e36cb55e39ce42e6154ea2d7fc9c36f946073894ffe', '2027-03-13 01:00:00', '2027-03-13 01:00:00', NULL, '2027-03-13 01:00:00', 'CANCELLED', false);
INSERT INTO public.rides VALUES (7, 1, -1002000000004, 34, NULL, 5000000014, '\xd9fe77d651d3f02682de462a452e7d39aa46e498e5b9912710aa81c90548c7206a6eae3a7dded2755a010b31', NULL, NULL, '2027-03-12 08:40:00', '\x03c3b56b30fffa2d17119a0f0ae657f12595b3f8c204eb024dc8cd02065d5355cca4', '\x07abcecbbc2775052876b8207943fe6fd3c052aeafb23394b777a3e1825f037cb7ae', '2027-03-13 05:00:00', '2027-03-13 05:00:00', NULL, '2027-03-13 05:00:00', 'WITHDRAWN', false);
INSERT INTO public.rides VALUES (8, 1, -1002000000004, 37, NULL, 5000000016, '\x316e012bcd2861f5533244628d745670f49992cb1f2c29af284a1014f01fd8449c76d56f3d20669269ad', NULL, '\xf9600d4e41c10c6ed92a0148c8a299dd5dbc2d19432100ba47c1d7ce104c1a018279faf3ca48e3f19e43178b3aab69c08111b522b71cc46900830ce582c5be8581', '2027-03-12 08:40:00', NULL, '\x7553a829b9c07518ffe31b1921883803a4701a8e4d0c157f2fe5a726c703409ca7d0b896e7730927', NULL, NULL, NULL, '2027-03-12 10:40:00', 'OPEN', false);
INSERT INTO public.rides VALUES (9, 2, -4000000018, 3, NULL, 5000000003, '\xd3e6fedaf06ff4b6442d5117ccfadb642cc284c11d7a80211e784c09e769088b9708', NULL, '\x8957d5ff73c58459c746072ee859d0798ecf55000f9ab7e580d83faf8b4e3a7bb9f2e16a1ac4100c90b0dfd344510bf67605879663638ea092bb9eaff5e627220a2afca2cc410b3da0668eff5a3ef77fdfa464d8a446d1f2717a9fb9d66774ee7c', '2027-03-12 08:40:00', '\x4589d85fa9c28fb73922083a162f84ddfdcf2b93d9ff13cad5a787934da6376d2f32', '\xc8b123175cb50135d20adb874594d0e3ef0c31e984b9b72f79a70a755a05ef6729c7d4103b29861d', '2027-03-13 10:00:00', '2027-03-13 10:00:00', NULL, '2027-03-13 10:00:00', 'OPEN', false);
INSERT INTO public.rides VALUES (10, 1, -1002000000004, 39, NULL, 5000000017, '\x7a8480a7888f0660e92999233e06231714cb05f261b07f9f555800df47a1a756402dc97981d1feb9a4', NULL, '\x9f73b599f2db20dbde888c8b1ad8f10bdc17b213ee4107552fbeaf5a46b8316d727530c250cbc1c909724fe2cde4b1253f918cbc4ae57cbbcc920a4517594f424834a68b76c21c570166a267740a1d3d71e8490cb4a23f9ad2cd3db5f6006dcd928bd196e7b60f2c112d', '2027-03-12 08:40:00', '\xcd88d331b4bc118160f9abb5f807cc7edf6c6e305da53ee39e38294df439879411ec', '\xcb2f9980a5afbee555e6491fe765298e6a33a955147c20df89aa08edc8b786e96be8b6d489aa2e191f0137', '2027-03-12 13:00:00', '2027-03-12 13:00:00', 2, '2027-03-12 13:00:00', 'OPEN', false);
INSERT INTO public.subscriptions VALUES (1, 5000000005, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, true, NULL);
INSERT INTO public.subscriptions VALUES (2, 5000000006, NULL, '\xa622d37af413d4bcaf7877f54c7558bca8294c6a4ad2686249b3dc11cf1c26a8edf6cc87dc', false, 16, 1020, 1260, NULL, NULL, true, NULL);
INSERT INTO public.subscriptions VALUES (3, 5000000007, NULL, NULL, false, 31, 1080, 1680, NULL, NULL, true, NULL);
INSERT INTO public.subscriptions VALUES (4, 5000000008, NULL, '\xcca209a1decb77beb33966f0f948cfda22257c05f9e1321cc2d35b9fc373409d6c4e2fb067', false, 0, NULL, NULL, NULL, NULL, true, NULL);
INSERT INTO public.updates VALUES (1000, 4140994296, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1001, 1885187902, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1002, 733768317, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1003, 802551300, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1004, 1490208402, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1005, 257700559, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1006, 2019230297, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1007, 2176673685, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1008, 4139407107, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1009, 257700559, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1010, 3316779857, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1011, 571090518, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1012, 134020519, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1013, 585351807, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1014, 187397773, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1015, 2772690716, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1016, 732528678, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1017, 1263371824, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1018, 3743208490, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1019, 2260236919, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1020, 3743037962, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1021, 1756765019, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1022, 3924991115, '2027-03-12 08:00:00', false);
INSERT INTO public.updates VALUES (1023, 2422079539, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1024, 4252452532, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1025, 2034083078, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1026, 1685985038, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1027, 326707096, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1028, 3761566908, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1029, 2536752170, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1030, 2367533627, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1031, 1888217389, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1032, 273440968, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1033, 273440968, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1034, 1732989022, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1035, 4196041389, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1036, 2303013234, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1037, 388080849, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1038, 1613141063, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1039, 2385048939, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1040, 3338189750, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1041, 1407518354, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1042, 1486630421, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1043, 618804740, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1044, 747285688, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1045, 513272058, '2027-03-12 08:40:00', false);
INSERT INTO public.updates VALUES (1046, 1771100268, '2027-03-12 08:40:00', false);
INSERT INTO public.verdicts VALUES (-1002000000004, 22, 0.9999956792715817, 'reader-76bcf4ba', '2027-03-12 08:00:00', NULL);
INSERT INTO public.verdicts VALUES (-1002000000004, 23, 0.9999807504227738, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
INSERT INTO public.verdicts VALUES (-1002000000004, 25, 0.999959055742047, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
INSERT INTO public.verdicts VALUES (-1002000000004, 26, 1.4654970982519444e-05, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
INSERT INTO public.verdicts VALUES (-1002000000004, 27, 0.9999874796155306, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
INSERT INTO public.verdicts VALUES (-1002000000004, 29, 7.091922049617949e-10, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
INSERT INTO public.verdicts VALUES (-1002000000004, 30, 0.0714293372430025, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
INSERT INTO public.verdicts VALUES (-1002000000004, 31, 0.9999962236048707, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
INSERT INTO public.verdicts VALUES (-1002000000004, 33, 6.577199229695907e-09, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
INSERT INTO public.verdicts VALUES (-1002000000004, 34, 0.9999978775893044, 'reader-76bcf4ba', '2027-03-12 08:40:00', false);
INSERT INTO public.verdicts VALUES (-1002000000004, 37, 0.9999910384806847, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
INSERT INTO public.verdicts VALUES (-4000000018, 3, 0.9999954227792658, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
INSERT INTO public.verdicts VALUES (-1002000000004, 38, 5.147322124088305e-09, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
INSERT INTO public.verdicts VALUES (-1002000000004, 39, 0.9999676645618597, 'reader-76bcf4ba', '2027-03-12 08:40:00', NULL);
SELECT pg_catalog.setval('public.examples_id_seq', 2, true);
SELECT pg_catalog.setval('public.groups_id_seq', 5, true);
SELECT pg_catalog.setval('public.models_id_seq', 1, true);
SELECT pg_catalog.setval('public.outbox_id_seq', 52, true);
SELECT pg_catalog.setval('public.rides_id_seq', 10, true);
SELECT pg_catalog.setval('public.subscriptions_id_seq', 4, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.examples
    ADD CONSTRAINT pk_examples PRIMARY KEY (id);
ALTER TABLE ONLY public.facts
    ADD CONSTRAINT pk_facts PRIMARY KEY (name);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT pk_groups PRIMARY KEY (id);
ALTER TABLE ONLY public.joins
    ADD CONSTRAINT pk_joins PRIMARY KEY (ride_id, person_id);
ALTER TABLE ONLY public.lessons
    ADD CONSTRAINT pk_lessons PRIMARY KEY (model_id, example_id);
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT pk_memberships PRIMARY KEY (group_id, person_id);
ALTER TABLE ONLY public.models
    ADD CONSTRAINT pk_models PRIMARY KEY (id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT pk_outbox PRIMARY KEY (id);
ALTER TABLE ONLY public.owners
    ADD CONSTRAINT pk_owners PRIMARY KEY (id);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT pk_people PRIMARY KEY (id);
ALTER TABLE ONLY public.ride_messages
    ADD CONSTRAINT pk_ride_messages PRIMARY KEY (chat_id, message_id);
ALTER TABLE ONLY public.rides
    ADD CONSTRAINT pk_rides PRIMARY KEY (id);
ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT pk_subscriptions PRIMARY KEY (id);
ALTER TABLE ONLY public.updates
    ADD CONSTRAINT pk_updates PRIMARY KEY (id, stamp);
ALTER TABLE ONLY public.verdicts
    ADD CONSTRAINT pk_verdicts PRIMARY KEY (chat_id, message_id);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT uq_groups_chat_id UNIQUE (chat_id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT uq_outbox_ride_id_chat_id_topic UNIQUE (ride_id, chat_id, topic);
CREATE INDEX ix_examples_teacher_id ON public.examples USING btree (teacher_id);
CREATE INDEX ix_joins_person_id ON public.joins USING btree (person_id);
CREATE INDEX ix_joins_remind ON public.joins USING btree (remind);
CREATE INDEX ix_memberships_person_id ON public.memberships USING btree (person_id);
CREATE INDEX ix_outbox_chat_id ON public.outbox USING btree (chat_id);
CREATE INDEX ix_outbox_queue ON public.outbox USING btree (pending, urgency, departs, id);
CREATE INDEX ix_outbox_subscription_id ON public.outbox USING btree (subscription_id);
CREATE INDEX ix_ride_messages_ride_id ON public.ride_messages USING btree (ride_id);
CREATE INDEX ix_rides_group_id_expires ON public.rides USING btree (group_id, expires);
CREATE INDEX ix_rides_poster_id_expires ON public.rides USING btree (poster_id, expires);
CREATE INDEX ix_rides_state_expires ON public.rides USING btree (state, expires);
CREATE INDEX ix_subscriptions_expires ON public.subscriptions USING btree (expires);
CREATE INDEX ix_subscriptions_person_id ON public.subscriptions USING btree (person_id);
ALTER TABLE ONLY public.joins
    ADD CONSTRAINT fk_joins_person_id FOREIGN KEY (person_id) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.joins
    ADD CONSTRAINT fk_joins_ride_id FOREIGN KEY (ride_id) REFERENCES public.rides(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.lessons
    ADD CONSTRAINT fk_lessons_model_id FOREIGN KEY (model_id) REFERENCES public.models(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT fk_memberships_group_id FOREIGN KEY (group_id) REFERENCES public.groups(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT fk_memberships_person_id FOREIGN KEY (person_id) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT fk_outbox_ride_id FOREIGN KEY (ride_id) REFERENCES public.rides(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT fk_outbox_subscription_id FOREIGN KEY (subscription_id) REFERENCES public.subscriptions(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.ride_messages
    ADD CONSTRAINT fk_ride_messages_ride_id FOREIGN KEY (ride_id) REFERENCES public.rides(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rides
    ADD CONSTRAINT fk_rides_group_id FOREIGN KEY (group_id) REFERENCES public.groups(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT fk_subscriptions_person_id FOREIGN KEY (person_id) REFERENCES public.people(id) ON DELETE CASCADE;
