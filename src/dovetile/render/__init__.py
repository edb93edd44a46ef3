"""Pictures of shapes and answers. Each job makes a ``Scene``; each kind of file is written from one."""
