from flipsum.config.import_path import undo_dash_m

if __name__ == "__main__":
    undo_dash_m()
    from flipsum.cli import main

    main(prog_name="flipsum")
