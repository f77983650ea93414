CREATE TABLE staff (
  id varchar(8) PRIMARY KEY,
  name varchar(80) NOT NULL,
  email varchar(120),
  hired date,
  status char(1) CHECK (status IN ('A', 'L'))
);
